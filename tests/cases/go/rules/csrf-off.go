package main

import (
	"net/http"

	"github.com/gorilla/websocket"
)

var anyOrigin = websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return true }} // finds: csrf-off

var ownOrigin = websocket.Upgrader{ // safe: csrf-off
	CheckOrigin: func(r *http.Request) bool { return r.Header.Get("Origin") == "https://example.org" },
}
