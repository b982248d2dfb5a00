package main

import (
	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"
)

type upload struct{ Name string }

func main() {
	app := fiber.New()
	app.Post("/files", func(c *fiber.Ctx) error {
		var given upload
		c.BodyParser(&given)
		file, _ := c.FormFile("file")
		c.SaveFile(file, "/srv/"+given.Name)       // finds: path-traversal
		c.SaveFile(file, "/srv/"+uuid.NewString()) // safe: path-traversal
		return c.Redirect(c.Query("next"))         // finds: open-redirect
	})
	app.Get("/hello/:name", func(c *fiber.Ctx) error {
		c.Type("html")
		return c.SendString("<p>" + c.Params("name")) // finds: xss
	})
	app.Get("/plain/:name", func(c *fiber.Ctx) error {
		return c.SendString("<p>" + c.Params("name")) // safe: xss
	})
}
