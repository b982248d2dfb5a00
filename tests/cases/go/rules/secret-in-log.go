package main

import (
	"log"
	"log/slog"
	"net/http"

	"github.com/sirupsen/logrus"
)

func login(w http.ResponseWriter, r *http.Request) {
	name, password, _ := r.BasicAuth()
	log.Printf("login of %s with %s", name, password)    // finds: secret-in-log
	slog.Info("login", "password", password)             // finds: secret-in-log
	logrus.WithField("user", name).Infof("%s", password) // finds: secret-in-log
	log.Printf("login of %s", name)                      // safe: secret-in-log
}
