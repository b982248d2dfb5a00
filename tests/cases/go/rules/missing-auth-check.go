package main

import (
	"database/sql"
	"net/http"
)

var db *sql.DB

func requireLogin(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err != nil {
			http.Error(w, "log in first", http.StatusUnauthorized)
			return
		}
		next(w, r)
	}
}

func addBook(w http.ResponseWriter, r *http.Request) { // safe: missing-auth-check
	db.Exec("INSERT INTO books (title) VALUES (?)", r.FormValue("title"))
}

func renameBook(w http.ResponseWriter, r *http.Request) { // safe: missing-auth-check
	db.Exec("UPDATE books SET title = ? WHERE isbn = ?", r.FormValue("title"), r.FormValue("isbn"))
}

func deleteBook(w http.ResponseWriter, r *http.Request) { // finds: missing-auth-check
	db.Exec("DELETE FROM books WHERE isbn = ?", r.FormValue("isbn"))
}

func main() {
	http.HandleFunc("POST /books", requireLogin(addBook))
	http.HandleFunc("PUT /books", requireLogin(renameBook))
	http.HandleFunc("DELETE /books", deleteBook)
}
