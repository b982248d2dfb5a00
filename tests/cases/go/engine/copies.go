package main

import (
	"io"
	"net/http"
	"os"
)

type track struct{ Path string }

type labels map[string]string

func (l labels) get(name string) string { return l[name] }

func export(r *http.Request, tracks []track) {
	for _, each := range tracks {
		each.Path = r.FormValue("name")
		os.Create(each.Path) // finds: path-traversal
	}
	os.Create(labels{"name": r.FormValue("name")}.get("name")) // finds: path-traversal
}

func (t *track) play(w http.ResponseWriter, r *http.Request) {
	os.Open(t.Path) // safe: path-traversal
}

type cover struct {
	io.Reader
	tag string
}

func show(w http.ResponseWriter, r *http.Request) {
	io.Copy(w, &cover{Reader: os.Stdin, tag: r.FormValue("tag")}) // safe: xss
	io.Copy(w, r.Body)                                            // finds: xss
}

type retrying struct{}

func (retrying) RoundTrip(r *http.Request) (*http.Response, error) {
	return http.Get(r.Header.Get("X-Mirror")) // safe: ssrf
}
