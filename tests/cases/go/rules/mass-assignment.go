package main

import (
	"github.com/gin-gonic/gin"
	"gorm.io/gorm"
)

type Profile struct {
	Name    string
	IsAdmin bool
}

var db *gorm.DB

func update(c *gin.Context) {
	var changes map[string]any
	c.BindJSON(&changes)
	db.Model(&Profile{}).Updates(changes)                                 // finds: mass-assignment
	db.Model(&Profile{}).Updates(map[string]any{"name": changes["name"]}) // safe: mass-assignment
}

func create(c *gin.Context) {
	var profile Profile
	c.ShouldBindJSON(&profile)
	db.Create(&profile)                     // finds: mass-assignment
	db.Create(&Profile{Name: profile.Name}) // safe: mass-assignment
}

type Note struct{ Text string }

func note(c *gin.Context) {
	var note Note
	c.ShouldBindJSON(&note)
	db.Create(&note) // safe: mass-assignment
}

type Member struct {
	Name string
	Role string `json:"-"`
}

func join(c *gin.Context) {
	var member Member
	c.ShouldBindJSON(&member)
	db.Create(&member) // safe: mass-assignment
}
