package main

import (
	"net/http"

	"github.com/gorilla/sessions"
)

var store sessions.Store

func choose(w http.ResponseWriter, r *http.Request) {
	session, _ := store.Get(r, "shop")
	session.Values["account"] = r.FormValue("account") // finds: session-trust
	session.Values["account"] = "guest"                // safe: session-trust
}
