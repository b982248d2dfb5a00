package main

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/rs/cors"
)

func reflected(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin")) // finds: permissive-cors
	w.Header().Set("Access-Control-Allow-Credentials", "true")
}

func listed(w http.ResponseWriter, r *http.Request) {
	origin := r.Header.Get("Origin")
	if slices.Contains([]string{"https://example.org"}, origin) {
		w.Header().Set("Access-Control-Allow-Origin", origin) // safe: permissive-cors
	}
}

var everyone = cors.Options{AllowedOrigins: []string{"*"}, AllowCredentials: true}                   // finds: permissive-cors
var partners = cors.Options{AllowedOrigins: []string{"https://example.org"}, AllowCredentials: true} // safe: permissive-cors

func byHost(w http.ResponseWriter, r *http.Request) {
	origin := r.Header.Get("Origin")
	if parsed, err := url.Parse(origin); err == nil && parsed.Host == "shop.example" {
		w.Header().Set("Access-Control-Allow-Origin", origin) // safe: permissive-cors
	}
}
