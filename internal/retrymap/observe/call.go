package observe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/retrylint/retrylint/internal/ir"
	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/retrymap"
)

// holes matches a run of unknown parts with only punctuation between them.
var holes = regexp.MustCompile(`\x00((%[0-9A-F]{2}|[^\pL\d])*\x00)?`)

// sender returns where a call is made, before it passes through any transport or interceptor.
func sender(at *model.Place) *model.Place {
	for _, place := range at.Inward() {
		if place.Caller != nil && (ir.Base(place.Func.Name) == "RoundTrip" ||
			slices.ContainsFunc(place.Func.Params, func(p ir.Param) bool { return strings.HasSuffix(p.Type, "grpc.UnaryInvoker") })) {
			return place.Caller
		}
	}
	return at
}

// Describe returns a remote call as the map shows it.
func Describe(program Program, c *model.Call) retrymap.Call {
	call := retrymap.Call{Kind: retrymap.CallSDK, Method: c.Method, Pos: Position(program, sender(c.At))}
	url := holes.ReplaceAllString(c.URL, "{}")
	if url == "{}" {
		url = ""
	}
	switch c.Protocol {
	case known.HTTP:
		call.Kind, call.URL, call.Host = retrymap.CallHTTP, url, c.Host()
	case known.GRPC, known.Connect, known.Twirp:
		call.Kind, call.Service, call.Host = retrymap.CallGRPC, c.Service, c.Host()
	case known.Dial:
		call.Method = strings.TrimSpace(c.Method + " " + url)
	case known.Assumed:
		call.Method = "unknown target of " + c.Method
	case known.SQL:
		call.Method = "SQL " + c.Method
	default:
		call.Method = strings.TrimSpace(c.Service + " " + c.Method)
	}
	return call
}
