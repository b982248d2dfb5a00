package main

import (
	"net/http"
	"net/url"
	"time"
)

func preview(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("address")
	http.Get(address)                                                     // finds: ssrf
	http.Get("https://images.example.org/resize/" + address)              // safe: ssrf
	http.NewRequestWithContext(r.Context(), http.MethodGet, address, nil) // finds: ssrf
	http.Post("https://hooks.example.org/", "text/plain", r.Body)         // safe: ssrf
}

func knownHost(w http.ResponseWriter, r *http.Request) {
	address := r.FormValue("address")
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "https" {
		return
	}
	client := &http.Client{Timeout: time.Second}
	client.Get(parsed.String()) // finds: ssrf
	if parsed.Hostname() != "images.example.org" {
		return
	}
	client.Get(address) // safe: ssrf
}

func assembled(w http.ResponseWriter, r *http.Request) {
	mirror := url.URL{Scheme: "https", Host: r.FormValue("host"), Path: "/status"}
	http.Get(mirror.String()) // finds: ssrf
	own := url.URL{Scheme: "https", Host: "example.org", Path: r.FormValue("path")}
	http.Get(own.String()) // safe: ssrf
}

func withQuery(w http.ResponseWriter, r *http.Request) {
	search, _ := url.Parse("https://search.example.org/")
	query := search.Query()
	query.Set("q", r.FormValue("q"))
	search.RawQuery = query.Encode()
	http.Get(search.String()) // safe: ssrf
}
