package main

import (
	"database/sql"
	"net/http"

	"golang.org/x/crypto/bcrypt"
)

var db *sql.DB

func register(w http.ResponseWriter, r *http.Request) {
	password := r.FormValue("password")
	db.Exec("INSERT INTO users (password) VALUES (?)", password) // finds: plaintext-password
	hashed, _ := bcrypt.GenerateFromPassword([]byte(password), 12)
	db.Exec("INSERT INTO users (password) VALUES (?)", hashed) // safe: plaintext-password
}
