package main

import (
	"net/http"
)

func leaky(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err != nil {
			http.Error(w, "log in first", http.StatusUnauthorized) // finds: swallowed-check
		}
		next.ServeHTTP(w, r)
	}
}

func tight(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err != nil {
			http.Error(w, "log in first", http.StatusUnauthorized) // safe: swallowed-check
			return
		}
		next.ServeHTTP(w, r)
	}
}
