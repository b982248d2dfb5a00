package main

import (
	"net/http"

	"github.com/dop251/goja"
)

func calculate(w http.ResponseWriter, r *http.Request) {
	vm := goja.New()
	vm.RunString(r.FormValue("formula")) // finds: code-injection
	vm.Set("amount", r.FormValue("amount"))
	vm.RunString("amount * 2") // safe: code-injection
}
