package serviceconfig

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"
)

// duration is a protobuf duration in JSON: decimal seconds, then "s".
type duration time.Duration

var secondsPattern = regexp.MustCompile(`^-?(\d+\.?\d{0,9}|\.\d{1,9})s$`)

func (d *duration) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var text string
	if json.Unmarshal(data, &text) != nil || !secondsPattern.MatchString(text) {
		return fmt.Errorf(`duration %s is not in seconds, such as "0.25s"`, data)
	}
	parsed, err := time.ParseDuration(text)
	if err != nil {
		// The text is well formed, so it is out of range, which grpc-go clamps.
		parsed = math.MaxInt64
		if text[0] == '-' {
			parsed = math.MinInt64
		}
	}
	*d = duration(parsed)
	return nil
}

var codeNames = []string{
	"OK", "CANCELLED", "UNKNOWN", "INVALID_ARGUMENT", "DEADLINE_EXCEEDED", "NOT_FOUND", "ALREADY_EXISTS",
	"PERMISSION_DENIED", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION", "ABORTED", "OUT_OF_RANGE",
	"UNIMPLEMENTED", "INTERNAL", "UNAVAILABLE", "DATA_LOSS", "UNAUTHENTICATED",
}

// CodeName spells one of a policy's Codes as a service config does.
func CodeName(code int) string { return codeNames[code] }

// code is a status code in JSON: its name or its number.
type code int

func (c *code) UnmarshalJSON(data []byte) error {
	number, err := strconv.Atoi(string(data))
	if err != nil {
		number = slices.IndexFunc(codeNames, func(name string) bool { return strconv.Quote(name) == string(data) })
	}
	if number < 0 || number >= len(codeNames) {
		return fmt.Errorf(`%s is not a gRPC status code, such as "UNAVAILABLE" or 14`, data)
	}
	*c = code(number)
	return nil
}
