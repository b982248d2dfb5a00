package main

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-resty/resty/v2"
	"github.com/jackc/pgx/v5/pgxpool"
)

func main() {
	var pool *pgxpool.Pool
	router := chi.NewRouter()
	router.Route("/books", func(books chi.Router) {
		books.Get("/{isbn}", func(w http.ResponseWriter, r *http.Request) {
			isbn := chi.URLParam(r, "isbn")
			pool.Query(r.Context(), "SELECT * FROM books WHERE isbn = "+isbn)    // finds: sql-injection
			pool.Query(r.Context(), "SELECT * FROM books WHERE isbn = $1", isbn) // safe: sql-injection
			resty.New().R().Get(r.Header.Get("X-Mirror"))                        // finds: ssrf
		})
	})
}

func limited(router chi.Router) {
	router.Get("/pages/{number:[0-9]+}/{name}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, "pages/"+chi.URLParam(r, "number")) // safe: path-traversal
		http.ServeFile(w, r, "pages/"+chi.URLParam(r, "name"))   // finds: path-traversal
	})
}
