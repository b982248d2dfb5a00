package main

import (
	"crypto/sha256"
	"net/http"
)

func register(w http.ResponseWriter, r *http.Request) {
	sha256.Sum256([]byte(r.FormValue("password"))) // finds: fast-password-hash
	sha256.Sum256([]byte(r.FormValue("document"))) // safe: fast-password-hash
}
