// Command serve runs the scripted model for window stories and the benchmark.
//
// It prints one line of JSON with two addresses, and runs until its standard
// input closes. "url" is the model. "control" answers GET /requests with the
// requests so far, POST /release/{name} by releasing held steps, and
// POST /teach?label=... by learning the steps in its body.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/go-json-experiment/json"

	"deskhand/backend/scripted"
)

type request struct {
	AtMs  int64         `json:"atMs"`
	Kind  scripted.Kind `json:"kind"`
	Path  string        `json:"path"`
	Model string        `json:"model"`
	Key   string        `json:"key"`
	Body  string        `json:"body"`
}

func main() {
	model, err := scripted.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()

	mux := http.NewServeMux()
	mux.HandleFunc("GET /requests", func(w http.ResponseWriter, _ *http.Request) {
		var requests []request
		for _, r := range model.Requests() {
			requests = append(requests, request{r.At.UnixMilli(), r.Kind, r.Path, r.Model, r.Key(), string(r.Body)})
		}
		if err := json.MarshalWrite(w, requests); err != nil {
			log.Print(err)
		}
	})
	mux.HandleFunc("POST /release/{name}", func(_ http.ResponseWriter, r *http.Request) {
		model.Release(r.PathValue("name"))
	})
	mux.HandleFunc("POST /teach", func(w http.ResponseWriter, r *http.Request) {
		source, readErr := io.ReadAll(r.Body)
		steps, parseErr := scripted.ParseSteps(source)
		if err := errors.Join(readErr, parseErr); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		model.Teach(r.URL.Query().Get("label"), steps...)
	})
	control := httptest.NewServer(mux)
	defer control.Close()

	fmt.Printf("{\"url\":%q,\"control\":%q}\n", model.URL, control.URL)
	_, _ = io.Copy(io.Discard, os.Stdin)
}
