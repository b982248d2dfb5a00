package main

import (
	"database/sql"
	"fmt"
	"net/http"
	"strconv"

	"github.com/lib/pq"
)

var db *sql.DB

func formatted(w http.ResponseWriter, r *http.Request) {
	title := r.URL.Query().Get("title")
	db.Query(fmt.Sprintf("SELECT * FROM books WHERE title = '%s'", title)) // finds: sql-injection
	db.Query(fmt.Sprintf("SELECT * FROM books WHERE title = '%v'", title)) // finds: sql-injection
	db.Query("SELECT * FROM books WHERE title = ?", title)                 // safe: sql-injection
}

func numbered(w http.ResponseWriter, r *http.Request) {
	raw := r.FormValue("year")
	year, _ := strconv.Atoi(raw)
	db.QueryRowContext(r.Context(), "SELECT * FROM books WHERE year = "+raw)                  // finds: sql-injection
	db.QueryRowContext(r.Context(), fmt.Sprintf("SELECT * FROM books WHERE year = %v", year)) // safe: sql-injection
}

func checkedNumber(w http.ResponseWriter, r *http.Request) {
	raw := r.FormValue("year")
	if _, err := strconv.Atoi(raw); err != nil {
		return
	}
	db.Query("SELECT * FROM books WHERE year = " + raw) // safe: sql-injection
}

var columns = map[string]bool{"title": true, "year": true}

func ordered(w http.ResponseWriter, r *http.Request) {
	column := r.FormValue("sort")
	db.Query("SELECT * FROM books ORDER BY " + column) // finds: sql-injection
	if !columns[column] {
		column = "title"
	}
	db.Query("SELECT * FROM books ORDER BY " + column) // safe: sql-injection
}

func inTransaction(w http.ResponseWriter, r *http.Request) {
	tx, err := db.Begin()
	if err != nil {
		return
	}
	defer tx.Rollback()
	table := r.PathValue("table")
	tx.Prepare("SELECT * FROM " + table)                     // finds: sql-injection
	tx.Prepare("SELECT * FROM " + pq.QuoteIdentifier(table)) // safe: sql-injection
}
