package main

import (
	"database/sql"
	"log"
	"net/http"
	"runtime/debug"
)

var db *sql.DB

func crash(w http.ResponseWriter, r *http.Request) {
	http.Error(w, string(debug.Stack()), http.StatusInternalServerError) // finds: error-exposure
	log.Print(string(debug.Stack()))                                     // safe: error-exposure
}

func count(w http.ResponseWriter, r *http.Request) {
	if _, err := db.Query("SELECT count(*) FROM books"); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)        // finds: error-exposure
		http.Error(w, "please try again", http.StatusInternalServerError) // safe: error-exposure
	}
}
