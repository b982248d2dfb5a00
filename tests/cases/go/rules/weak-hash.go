package main

import (
	"crypto/md5"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"net/http"

	"golang.org/x/crypto/bcrypt"
)

func register(w http.ResponseWriter, r *http.Request) {
	password := r.FormValue("password")
	md5.Sum([]byte(password))                                         // finds: weak-hash
	bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost) // safe: weak-hash
}

func digest(text string) string {
	hasher := sha1.New() // finds: weak-hash
	hasher.Write([]byte(text))
	return hex.EncodeToString(hasher.Sum(nil))
}

func login(w http.ResponseWriter, r *http.Request) {
	digest(r.FormValue("password"))
}

func etag(content []byte) string {
	return fmt.Sprintf("%x", md5.Sum(content)) // safe: weak-hash
}
