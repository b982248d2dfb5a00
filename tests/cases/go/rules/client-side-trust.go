package main

import (
	"fmt"
	"net/http"
)

func panel(w http.ResponseWriter, r *http.Request) {
	cookie, _ := r.Cookie("role")
	if cookie.Value == "admin" { // finds: client-side-trust
		fmt.Fprint(w, "welcome")
	}
}

func theme(w http.ResponseWriter, r *http.Request) {
	cookie, _ := r.Cookie("theme")
	if cookie.Value == "dark" { // safe: client-side-trust
		fmt.Fprint(w, "good evening")
	}
}
