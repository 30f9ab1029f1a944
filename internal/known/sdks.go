package known

import (
	"slices"
	"strings"
	"time"
)

// SDK describes a client library that may retry inside each call.
type SDK struct {
	Name     string
	Roots    []string
	Protocol Protocol
	// Attempts is the default number of sends: 0 if that is not known, and -1 if there is no limit.
	Attempts int
	// Services overrides Attempts for packages with the given last element.
	Services map[string]int
	// Counts are the fields and functions through which the user sets the number.
	Counts []Count
	// Replacers are the fields and functions that replace the policy as a whole.
	Replacers []string
	// Off are the types that, as such a replacement, switch retries off, and Never is the constant that does.
	Off   []string
	Never int
	// Local are the methods, besides the usual ones, that take a context and send nothing.
	Local []string
	// Unretried are the types whose calls are sent once.
	Unretried []string
	// Unbounded is set if a call has no time limit but its context's.
	Unbounded bool
	// Limited are the services that give a call without a deadline one of their own.
	Limited []string
	// NoContext is set if calls need not take a context.
	NoContext bool
	// FreshKey is set if each call makes its own idempotency key, unless its parameters hold one.
	FreshKey bool
	// LongestWait is the ceiling of one wait between attempts.
	LongestWait time.Duration
	// Cure says how to switch retries off.
	Cure string
}

// Count is a field or function that sets how often an SDK tries.
type Count struct {
	Name string
	// Retries is set if the number leaves out the first attempt.
	Retries bool
	// Zero and Negative are the attempts that such a number means: 0 for the default, -1 for no limit.
	Zero, Negative int
}

// SDKs is checked against the libraries themselves by the conformance tests.
var SDKs = []*SDK{
	{
		Name: "AWS SDK", Roots: []string{"github.com/aws/aws-sdk-go-v2"}, Protocol: Cloud,
		Attempts: 3, Services: map[string]int{"dynamodb": 4}, Unbounded: true, Limited: []string{"imds"}, LongestWait: 20 * time.Second,
		Counts: []Count{
			{Name: "RetryMaxAttempts", Negative: -1}, {Name: "WithRetryMaxAttempts", Negative: -1},
			{Name: "MaxAttempts"}, {Name: "AddWithMaxAttempts", Zero: -1, Negative: -1},
		},
		Replacers: []string{"Retryer", "WithRetryer"}, Off: []string{"NopRetryer"}, Local: []string{"Retrieve", "SignHTTP"},
		Cure: "set RetryMaxAttempts to 1",
	},
	{
		Name: "AWS SDK", Roots: []string{"github.com/aws/aws-sdk-go"}, Protocol: Cloud,
		Attempts: 4, Services: map[string]int{"dynamodb": 11}, NoContext: true, LongestWait: 5 * time.Minute,
		Counts:    []Count{{Name: "MaxRetries", Retries: true, Zero: 1}, {Name: "WithMaxRetries", Retries: true, Zero: 1}},
		Replacers: []string{"Retryer"}, Off: []string{"NoOpRetryer"},
		Cure: "set MaxRetries to 0",
	},
	{
		Name: "Stripe SDK", Roots: []string{"github.com/stripe/stripe-go"}, Protocol: Cloud,
		Attempts: 3, NoContext: true, FreshKey: true, LongestWait: 5 * time.Second,
		Counts: []Count{{Name: "MaxNetworkRetries", Retries: true, Zero: 1, Negative: 1}},
		Cure:   "set MaxNetworkRetries to 0",
	},
	{
		Name: "Azure SDK", Roots: []string{"github.com/Azure/azure-sdk-for-go/sdk"}, Protocol: Cloud,
		Attempts: 4, LongestWait: time.Minute,
		Counts: []Count{{Name: "MaxRetries", Retries: true, Negative: 1}},
		Cure:   "set Retry.MaxRetries to -1",
	},
	{
		Name: "Cloud Storage client", Roots: []string{"cloud.google.com/go/storage"}, Protocol: Cloud,
		Attempts: -1, LongestWait: 30 * time.Second,
		Counts:    []Count{{Name: "WithMaxAttempts"}},
		Replacers: []string{"WithPolicy", "WithErrorFunc"}, Never: 2,
		Cure: "use WithPolicy(RetryNever)",
	},
	{
		Name: "go-redis", Roots: []string{"github.com/redis/go-redis", "github.com/go-redis/redis"}, Protocol: Redis,
		Attempts: 4, LongestWait: time.Second, Unretried: []string{"PubSub"}, Local: []string{"PSubscribe", "SSubscribe"},
		Counts: []Count{{Name: "MaxRetries", Retries: true, Negative: 1}, {Name: "MaxRedirects", Retries: true, Negative: 1}},
		Cure:   "set MaxRetries to -1",
	},
	{Name: "Google Cloud client", Roots: []string{"cloud.google.com/go"}, Protocol: Cloud},
	{Name: "Kubernetes client", Roots: []string{"k8s.io/client-go/kubernetes", "k8s.io/client-go/dynamic"}, Protocol: Cloud},
	{Name: "MongoDB driver", Roots: []string{"go.mongodb.org/mongo-driver"}, Protocol: Cloud},
}

// SDKOf returns the SDK that a package belongs to, or nil.
func SDKOf(path string) *SDK {
	for _, sdk := range SDKs {
		if Under(path, sdk.Roots...) {
			return sdk
		}
	}
	return nil
}

// OpensDownload holds the SDK methods whose answer goes on reading under the call's context.
var OpensDownload = set("GetObject", "GetObjectWithContext", "NewReader", "NewRangeReader", "DownloadStream")

// localPrefixes start the names of SDK methods that take a context and still send nothing.
var localPrefixes = []string{"New", "With", "Load", "Presign", "SetContext", "Next", "Close", "Subscribe", "Objects", "Buckets", "Decode", "All"}

// Calls reports whether a function of the SDK makes a remote call.
func (s *SDK) Calls(name string, takesContext bool) bool {
	base := name[strings.LastIndexByte(name, '.')+1:]
	if s.NoContext && !takesContext {
		return s.callsWithoutContext(name, base)
	}
	if strings.HasSuffix(name, ".Pipeline.Do") {
		return true // Azure's request holds its context
	}
	for _, prefix := range localPrefixes {
		if strings.HasPrefix(base, prefix) && base != "NextPage" && base != "NewReader" {
			return false
		}
	}
	return takesContext && !slices.Contains(s.Local, base)
}

// stripeVerbs are the operations of Stripe's per-resource packages.
var stripeVerbs = set("New", "Get", "Update", "Del", "Cancel", "Capture", "Confirm", "Pay")

func (s *SDK) callsWithoutContext(name, base string) bool {
	if s.FreshKey {
		// The resource packages lie below the versioned root.
		return stripeVerbs[base] && strings.Count(name, "/") > 3 && !strings.Contains(name, "/client.")
	}
	_, member, ok := strings.Cut(name, "/service/")
	parts := strings.Split(member, ".")
	if !ok || len(parts) != 3 {
		return false
	}
	// A service's client is named after its package, as in sqs.SQS.
	return strings.EqualFold(parts[0], parts[1]) && !strings.HasSuffix(base, "Request")
}
