package main

import (
	"os"

	"github.com/labstack/echo/v4"
)

func main() {
	e := echo.New()
	e.Debug = true                       // finds: debug-mode
	e.Debug = os.Getenv("VERBOSE") != "" // safe: debug-mode
}
