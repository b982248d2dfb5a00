package main

import (
	"net/http"
	"os"
)

type request struct{ *http.Request }

type call struct {
	in  request
	out http.ResponseWriter
}

func (c *call) parameter(name string) string { return c.in.FormValue(name) }

func leave(c *call) {
	c.out.Header().Set("Location", c.parameter("next")) // finds: open-redirect
	c.out.Header().Set("Location", "/")                 // safe: open-redirect
}

type retrying struct{ next http.RoundTripper }

func send(address string) {
	outgoing, _ := http.NewRequest("GET", address, nil)
	os.Remove(outgoing.URL.Path) // safe: path-traversal
}
