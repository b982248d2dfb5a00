package main

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const manuals = "/srv/manuals"

func joined(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("name")
	os.ReadFile(filepath.Join(manuals, name))                     // finds: path-traversal
	os.ReadFile(filepath.Join(manuals, filepath.Clean(name)))     // finds: path-traversal
	os.ReadFile(filepath.Join(manuals, filepath.Clean("/"+name))) // safe: path-traversal
	os.ReadFile(filepath.Join(manuals, filepath.Base(name)))      // safe: path-traversal
	http.Dir(manuals).Open(name)                                  // safe: path-traversal
}

func withoutSeparator(w http.ResponseWriter, r *http.Request) {
	full := filepath.Join(manuals, r.FormValue("name"))
	if !strings.HasPrefix(full, manuals) {
		return
	}
	http.ServeFile(w, r, full) // finds: path-traversal
}

func withSeparator(w http.ResponseWriter, r *http.Request) {
	full := filepath.Join(manuals, r.FormValue("name"))
	if !strings.HasPrefix(full, filepath.Clean(manuals)+string(os.PathSeparator)) {
		return
	}
	http.ServeFile(w, r, full) // safe: path-traversal
}

func relative(w http.ResponseWriter, r *http.Request) {
	full := filepath.Join(manuals, r.FormValue("name"))
	rel, err := filepath.Rel(manuals, full)
	if err != nil || strings.HasPrefix(rel, "..") {
		return
	}
	os.Open(full) // safe: path-traversal
}

func local(w http.ResponseWriter, r *http.Request) {
	if name := r.FormValue("name"); filepath.IsLocal(name) {
		os.Open(filepath.Join(manuals, name)) // safe: path-traversal
	}
}

func checkedBeforeDecoding(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	if strings.Contains(name, "..") {
		return
	}
	os.Open(filepath.Join(manuals, name)) // safe: path-traversal
	decoded, _ := url.QueryUnescape(name)
	os.Open(filepath.Join(manuals, decoded)) // finds: path-traversal
}

func removedOnce(w http.ResponseWriter, r *http.Request) {
	os.Open(manuals + "/" + strings.ReplaceAll(r.FormValue("name"), "../", "")) // finds: path-traversal
}
