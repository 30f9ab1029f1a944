package timeoutunit

import (
	"flag"
	"net/http"
	"time"
)

func DefaultOfVariable(flags *flag.FlagSet, into *time.Duration) {
	flags.DurationVar(into, "timeout", 30, "") // want `^timeoutunit: .*30ns`
}

func ScalesVariable(flags *flag.FlagSet) *http.Client {
	var limit time.Duration
	flags.DurationVar(&limit, "timeout", 30*time.Second, "")
	return &http.Client{Timeout: limit * time.Second} // want `^timeoutunit: .*multiplies`
}
