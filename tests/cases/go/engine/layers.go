package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/jmoiron/sqlx"
	"gorm.io/gorm"
)

type Repo interface {
	Search(ctx context.Context, f Filter) ([]Item, error)
}

type Filter struct {
	Name, Sort string
	IDs        []int
	Tags       []string
}

type Item struct{ Name string }

type repo struct{ db *sqlx.DB }

type Service struct{ repo Repo }

type API struct{ svc *Service }

func NewRepo(db *sqlx.DB) Repo { return &repo{db} }

func (r *repo) Search(ctx context.Context, f Filter) (items []Item, err error) {
	var where []string
	var args []any
	if f.Name != "" {
		where = append(where, "name = ?")
		args = append(args, f.Name)
	}
	for _, id := range f.IDs {
		where = append(where, fmt.Sprintf("id <> %v", id))
	}
	marks := make([]string, len(f.Tags))
	for i, t := range f.Tags {
		marks[i] = fmt.Sprintf("$%d", i+1)
		args = append(args, t)
	}
	q := "SELECT * FROM items WHERE " + strings.Join(where, " AND ") + strings.Join(marks, ",") + strings.Repeat("?,", len(f.Tags))
	r.db.SelectContext(ctx, &items, q, args...) // safe: sql-injection
	var sb strings.Builder
	sb.WriteString(q)
	sb.WriteString(" ORDER BY " + f.Sort)
	err = r.db.SelectContext(ctx, &items, sb.String(), args...)                          // finds: sql-injection
	r.db.Exec("DELETE FROM t WHERE a IN ('" + strings.Join(f.Tags, "','") + "')")        // finds: sql-injection
	r.db.Exec("DELETE FROM t WHERE a = '" + strings.ReplaceAll(f.Name, "'", "''") + "'") // safe: sql-injection
	return
}

func (s *Service) Find(ctx context.Context, f Filter) ([]Item, error) { return s.repo.Search(ctx, f) }

func bind[T any](c *gin.Context) (T, error) {
	var v T
	err := c.ShouldBindJSON(&v)
	return v, err
}

func decode(r *http.Request, v any) error { return json.NewDecoder(r.Body).Decode(v) }

func (a *API) list(c *gin.Context) {
	var f Filter
	if err := decode(c.Request, &f); err != nil {
		return
	}
	a.svc.Find(c, f)
	g, _ := bind[Filter](c)
	os.Open(g.Name) // finds: path-traversal
	var anon struct {
		Path string `json:"path"`
		N    int
	}
	c.BindJSON(&anon)
	os.Open(anon.Path)          // finds: path-traversal
	os.Open(fmt.Sprint(anon.N)) // safe: path-traversal
	var many []Item
	c.BindJSON(&many)
	for _, m := range many {
		os.Open(m.Name) // finds: path-traversal
	}
	pre := Item{Name: "default"}
	c.BindJSON(&pre)
	os.Open(pre.Name) // finds: path-traversal
	var ptr *Item
	c.BindJSON(&ptr)
	os.Open(ptr.Name) // finds: path-traversal
	db := c.MustGet("db").(*gorm.DB)
	db.Raw("SELECT " + c.Query("x")).Scan(&many)                          // finds: sql-injection
	db.Scopes(func(d *gorm.DB) *gorm.DB { return d.Order(c.Query("o")) }) // finds: sql-injection
}

func mid(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := context.WithValue(r.Context(), "tenant", r.Header.Get("X-Tenant"))
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func tenant(w http.ResponseWriter, r *http.Request) {
	os.Open(r.Context().Value("tenant").(string)) // finds: path-traversal
}

func gmid(c *gin.Context) { c.Set("file", c.Query("file")) }

func guse(c *gin.Context) {
	os.Open(c.GetString("file")) // finds: path-traversal
	os.Open(c.GetString("user")) // safe: path-traversal
}
