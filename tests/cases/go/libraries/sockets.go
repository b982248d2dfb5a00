package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"

	"github.com/gorilla/websocket"
)

func chat(w http.ResponseWriter, r *http.Request) {
	var upgrader websocket.Upgrader
	conn, _ := upgrader.Upgrade(w, r, nil)
	kind, message, _ := conn.ReadMessage()
	exec.Command("sh", "-c", string(message)).Run()  // finds: command-injection
	exec.Command("sh", "-c", fmt.Sprint(kind)).Run() // safe: command-injection
}

func serve(listener net.Listener) {
	conn, _ := listener.Accept()
	lines := bufio.NewScanner(conn)
	for lines.Scan() {
		os.Open(lines.Text()) // finds: path-traversal
	}
}
