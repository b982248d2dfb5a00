package main

import (
	"net/http"
	"path"
	"strings"
)

func resume(w http.ResponseWriter, r *http.Request) {
	next := r.FormValue("next")
	http.Redirect(w, r, next, http.StatusFound)                // finds: open-redirect
	http.Redirect(w, r, "/login?next="+next, http.StatusFound) // safe: open-redirect
	w.Header().Set("Location", next)                           // finds: open-redirect
}

func resumeHere(w http.ResponseWriter, r *http.Request) {
	next := r.FormValue("next")
	if !strings.HasPrefix(next, "/") {
		return
	}
	http.Redirect(w, r, next, http.StatusFound) // finds: open-redirect
	if strings.HasPrefix(next, "//") || strings.HasPrefix(next, "/\\") {
		return
	}
	http.Redirect(w, r, next, http.StatusFound) // safe: open-redirect
}

func addSlash(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)             // finds: open-redirect
	http.Redirect(w, r, path.Clean(r.URL.Path)+"/", http.StatusFound) // safe: open-redirect
}

func toHTTPS(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "https://"+r.Host+r.URL.RequestURI(), http.StatusFound) // safe: open-redirect
}

func editAddress(w http.ResponseWriter, r *http.Request) {
	r.URL.Path += "/"
	http.Redirect(w, r, r.URL.String(), http.StatusFound) // finds: open-redirect
}

func editCleanCopy(w http.ResponseWriter, r *http.Request) {
	address := *r.URL
	address.Path = path.Clean(address.Path) + "/"
	http.Redirect(w, r, address.String(), http.StatusFound) // safe: open-redirect
}
