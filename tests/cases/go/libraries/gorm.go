package main

import (
	"net/http"

	"github.com/gorilla/mux"
	"gorm.io/gorm"
)

type Book struct {
	gorm.Model
	Title string
}

func show(db *gorm.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var book Book
		key := mux.Vars(r)["key"]
		db.First(&book, key)                               // finds: sql-injection
		db.First(&book, "isbn = ?", key)                   // safe: sql-injection
		db.Where(&Book{Title: key}).First(&book)           // safe: sql-injection
		db.Where(map[string]any{"title": key}).Find(&book) // safe: sql-injection
		db.Exec("DELETE FROM books WHERE isbn = " + key)   // finds: sql-injection
	}
}
