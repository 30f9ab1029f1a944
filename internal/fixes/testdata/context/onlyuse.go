package context

import (
	"context"
	"net/http"
)

func onlyUse(w http.ResponseWriter, r *http.Request) {
	call(context.Background())
}
