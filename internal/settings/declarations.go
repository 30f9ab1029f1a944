package settings

// Model holds the settings that change what the analysis concludes.
//
// A function is named by import path, type if any, and name: example.com/app/retry.Policy.Do.
type Model struct {
	// Strict also reports what cannot be shown to be right.
	Strict bool `json:"strict,omitempty" yaml:"strict"`
	// KeyHeaders are further headers that carry an idempotency key.
	KeyHeaders []string `json:"key-headers,omitempty" yaml:"key-headers"`
	// RetryHelpers replace what would be inferred from these functions' source.
	RetryHelpers []RetryHelper `json:"retry-helpers,omitempty" yaml:"retry-helpers"`
	// Clients are functions that make a remote call.
	Clients []Client `json:"clients,omitempty" yaml:"clients"`
	// ReadOnlyPosts are functions, or URL paths (starting with a slash), whose POSTs change nothing.
	ReadOnlyPosts []string `json:"read-only-posts,omitempty" yaml:"read-only-posts"`
	// Connections are functions that return a gRPC connection, an HTTP client or a transport.
	Connections []Connection `json:"connections,omitempty" yaml:"connections"`
}

// RetryHelper declares a function that calls its func argument again when that fails.
type RetryHelper struct {
	Func string `json:"func" yaml:"func"`
	// Attempts counts the first call; 0 means capped at an unknown number.
	Attempts int  `json:"attempts,omitempty" yaml:"attempts"`
	Jitter   bool `json:"jitter,omitempty" yaml:"jitter"`
}

// Client declares a function, or every method of a type, as a remote call.
type Client struct {
	Func string `json:"func" yaml:"func"`
	// Attempts is how often the client itself sends one call; 0 means once.
	Attempts int `json:"attempts,omitempty" yaml:"attempts"`
}

// Connection declares what a connection, client or transport adds to each call through it.
type Connection struct {
	Func         string `json:"func" yaml:"func"`
	AddsDeadline bool   `json:"adds-deadline,omitempty" yaml:"adds-deadline"`
	AddsKey      bool   `json:"adds-key,omitempty" yaml:"adds-key"`
}
