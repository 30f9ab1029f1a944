package context

import "context"

func lastUseWaitsForTheNextRun(s stream) {
	call(context.Background())
	call(context.TODO())
}
