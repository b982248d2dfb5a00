package main

import (
	"net/http"
)

func login(w http.ResponseWriter, id string) {
	http.SetCookie(w, &http.Cookie{Name: "session", Value: id, HttpOnly: true})               // finds: cookie-not-secure
	http.SetCookie(w, &http.Cookie{Name: "session", Value: id, HttpOnly: true, Secure: true}) // safe: cookie-not-secure
	http.SetCookie(w, &http.Cookie{Name: "theme", Value: "dark"})                             // safe: cookie-not-secure
	http.SetCookie(w, &http.Cookie{Name: "session", Value: "", MaxAge: -1})                   // safe: cookie-not-secure
}

func later(w http.ResponseWriter, id string) {
	cookie := http.Cookie{Name: "session", Value: id, HttpOnly: true}
	cookie.Secure = true
	http.SetCookie(w, &cookie) // safe: cookie-not-secure
}
