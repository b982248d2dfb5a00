package main

import (
	"net/http"
	"os"

	"example.org/shop/internal/store"
)

var catalogue *store.Catalogue
var latest string

func last(w http.ResponseWriter, r *http.Request) {
	os.Open(latest) // finds: path-traversal
}
