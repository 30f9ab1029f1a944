package observe

import (
	"regexp"
	"strings"

	"github.com/retrylint/retrylint/internal/known"
	"github.com/retrylint/retrylint/internal/model"
	"github.com/retrylint/retrylint/internal/retrymap"
)

var holes = regexp.MustCompile(model.Hole + "+")

// Describe returns a remote call as the map shows it.
func Describe(program Program, c *model.Call) retrymap.Call {
	call := retrymap.Call{Kind: retrymap.CallSDK, Method: c.Method, Pos: Position(program, c.At)}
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
	case known.SQL:
		call.Method = "SQL " + c.Method
	default:
		call.Method = strings.TrimSpace(c.Service + " " + c.Method)
	}
	return call
}
