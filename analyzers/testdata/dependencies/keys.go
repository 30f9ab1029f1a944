package dependencies

import (
	"net/http"
	"sync"

	"example.com/kit/once"
)

type Orders struct {
	library once.Keys
	own     sync.Map
}

// How a library keeps its keys is not for its user to mend.
func (o *Orders) InLibrary(w http.ResponseWriter, r *http.Request) {
	if !o.library.First(r) {
		w.WriteHeader(http.StatusConflict)
	}
}

func (o *Orders) InOwnCode(w http.ResponseWriter, r *http.Request) {
	if _, seen := o.own.LoadOrStore(r.Header.Get("Idempotency-Key"), true); seen { // want `^idempotencystore: .*no expiry`
		w.WriteHeader(http.StatusConflict)
	}
}
