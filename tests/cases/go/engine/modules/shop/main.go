package main

import (
	"net/http"

	files "example.org/kit/v2/disk"
	"example.org/shop/internal/store"
)

func search(w http.ResponseWriter, r *http.Request) {
	catalogue.Search(r.FormValue("title"))
	files.Remove(r.FormValue("name"))
	remember(r.FormValue("name"))
}

func main() {
	catalogue = store.Open()
	http.HandleFunc("/search", search)
	http.HandleFunc("/last", last)
}
