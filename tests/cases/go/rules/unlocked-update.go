package main

import (
	"net/http"
	"sync"
)

var (
	visits, orders int
	mu             sync.Mutex
)

func visit(w http.ResponseWriter, r *http.Request) {
	visits++ // finds: unlocked-update
}

func order(w http.ResponseWriter, r *http.Request) {
	mu.Lock()
	defer mu.Unlock()
	orders++ // safe: unlocked-update
}

func main() {
	http.HandleFunc("/visit", visit)
	http.HandleFunc("/order", order)
}
