package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/retrylint/retrylint/conformance/stacks"
)

// A stack is one function of package stacks, with the outage that is worst for it.
type stack struct {
	run      func(ctx context.Context, addr string) error
	outage   outage
	requests int64
}

var allStacks = []stack{
	{stacks.NoRetry, http503, 1},
	{stacks.CountedLoop, http503, 3},
	{stacks.InclusiveLoop, http503, 4},
	{stacks.RangeLoop, http503, 5},
	{stacks.ScheduleLoop, http503, 4},
	{stacks.CountdownLoop, http503, 3},
	{stacks.SecondChance, http503, 2},
	{stacks.Recursion, http503, 4},
	{stacks.Helper, http503, 6},
	{stacks.HelperOverLoop, http503, 2 * 3},
	{stacks.HelperOverTransport, http503, 2 * 4},

	{stacks.CenkaltiV4, http503, 4},
	{stacks.CenkaltiV4Off, http503, 1},
	{stacks.CenkaltiV5, http503, 3},
	{stacks.AvastDefault, http503, 10},
	{stacks.Avast, http503, 4},
	{stacks.Sethvargo, http503, 5},
	{stacks.SethvargoUnmarked, http503, 1},
	{stacks.FailsafeDefault, http503, 3},
	{stacks.Failsafe, http503, 6},
	{stacks.KubernetesWait, http503, 4},
	{stacks.AvastOverCenkalti, http503, 3 * 4},

	{stacks.RetryableHTTPDefault, http503, 5},
	{stacks.RetryableHTTPStandardClient, http503, 3},
	{stacks.HelperOverRetryableHTTPOff, http503, 3},
	{stacks.HelperOverCenkaltiOverRetryableHTTP, http503, 2 * 3 * 5},
	{stacks.RestyDefault, httpClosed, 1},
	{stacks.Resty, httpClosed, 4},
	{stacks.RestyOverRetryableHTTP, http503, 2 * 5},
	{stacks.StatusLoopOverResty, httpClosedThen503, 3 * 2},

	{stacks.AWSDefault, http503, 3},
	{stacks.AWSMaxAttempts, http503, 2},
	{stacks.HelperOverAWSRetryer, http503, 2 * 5},
	{stacks.HelperOverAWSOff, http503, 4},
	{stacks.AWSAddedMaxAttempts, http503, 4},
	{stacks.DynamoDBDefault, http503, 4},
	{stacks.AWSV1Default, http503, 4},
	{stacks.AWSV1MaxRetries, http503, 2},
	{stacks.AWSV1Off, http503, 1},
	{stacks.AWSV1NoOp, http503, 1},
	{stacks.DynamoDBV1Default, http503, 11},
	{stacks.StorageMaxAttempts, http503, 3},
	{stacks.StorageOff, http503, 1},
	{stacks.StripeDefault, httpClosed, 3},
	{stacks.HelperOverStripeOff, httpClosed, 2},
	{stacks.AzureZero, http503, 4},
	{stacks.AzureMaxRetries, http503, 2},
	{stacks.AzureOff, http503, 1},
	{stacks.RedisDefault, redisClosed, 4},
	{stacks.RedisOff, redisClosed, 1},
	{stacks.HelperOverRedis, redisClosed, 3 * 3},

	{stacks.GRPCDefault, grpcUnavailable, 1},
	{stacks.GRPCPolicy, grpcUnavailable, 3},
	{stacks.GRPCPolicyCut, grpcUnavailable, 5},
	{stacks.GRPCPolicyRaised, grpcUnavailable, 7},
	{stacks.GRPCPolicyOff, grpcUnavailable, 1},
	{stacks.GRPCInterceptorDefault, grpcUnavailable, 1},
	{stacks.GRPCInterceptor, grpcUnavailable, 4},
	{stacks.HelperOverGRPCInterceptorOverPolicy, grpcUnavailable, 2 * 2 * 3},
}

// endless sends for as long as the outage lasts.
var endless = stack{stacks.StorageDefault, http503ThenForbidden, longOutage + 1}

// name is the function's name without its package.
func (s stack) name() string {
	return path.Ext(runtime.FuncForPC(reflect.ValueOf(s.run).Pointer()).Name())[1:]
}

// measure runs the stack during its outage and returns the number of requests that arrived.
func (s stack) measure(t *testing.T) int64 {
	var requests atomic.Int64
	require.Error(t, s.run(t.Context(), s.outage(t, &requests)))
	return requests.Load()
}

func TestTheMapPredictsTheRequestsDuringAnOutage(t *testing.T) {
	predicted := predict(t)
	for _, s := range allStacks {
		t.Run(s.name(), func(t *testing.T) {
			t.Parallel()
			measured := s.measure(t)
			assert.Equal(t, s.requests, measured)
			assert.Equal(t, []string{fmt.Sprint(measured)}, predicted[s.name()], "the map's prediction")
		})
	}
	t.Run(endless.name(), func(t *testing.T) {
		assert.Equal(t, endless.requests, endless.measure(t))
		assert.Equal(t, []string{"unbounded"}, predicted[endless.name()], "the map's prediction")
	})
}

// predict runs retrylint map on the stacks, and returns the requests of each row by the name of its function.
func predict(t *testing.T) map[string][]string {
	command := exec.CommandContext(t.Context(), "go", "-C", "..", "run", "./cmd/retrylint", "map", "-format=json", "./conformance/stacks")
	command.Stderr = t.Output()
	output, err := command.Output()
	require.NoError(t, err)
	var m struct {
		Rows []struct {
			Requests any
			Entries  []struct{ Name string }
		}
	}
	require.NoError(t, json.Unmarshal(output, &m))
	predicted := map[string][]string{}
	for _, row := range m.Rows {
		for _, entry := range row.Entries {
			name := strings.TrimPrefix(entry.Name, "stacks.")
			predicted[name] = slices.Compact(append(predicted[name], fmt.Sprint(row.Requests)))
		}
	}
	return predicted
}

func TestEveryStackIsMeasured(t *testing.T) {
	files, err := filepath.Glob("stacks/*.go")
	require.NoError(t, err)
	var declared, measured []string
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.IsExported() {
				declared = append(declared, fn.Name.Name)
			}
		}
	}
	for _, s := range append(allStacks, endless) {
		measured = append(measured, s.name())
	}
	assert.ElementsMatch(t, declared, measured)
}
