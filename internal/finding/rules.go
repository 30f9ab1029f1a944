package finding

// Rule names are public: they appear in output, settings and suppressions.
const (
	DeadlineReset    = "deadlinereset"
	DeadlineExpired  = "deadlineexpired"
	HTTPDeadline     = "httpdeadline"
	GRPCDeadline     = "grpcdeadline"
	TimeoutUnit      = "timeoutunit"
	RetryCap         = "retrycap"
	RetryBackoff     = "retrybackoff"
	RetryJitter      = "retryjitter"
	RetryCancel      = "retrycancel"
	RetryPermanent   = "retrypermanent"
	RetryAfter       = "retryafter"
	RetryBody        = "retrybody"
	RetryBudget      = "retrybudget"
	RetryStorm       = "retrystorm"
	IdempotencyKey   = "idempotencykey"
	IdempotencyStore = "idempotencystore"
	RetryContract    = "retrycontract"
	RetryDirective   = "retrydirective"
)

// Rules lists every rule in the order of the manual.
var Rules = []string{
	DeadlineReset, DeadlineExpired, HTTPDeadline, GRPCDeadline, TimeoutUnit,
	RetryCap, RetryBackoff, RetryJitter, RetryCancel, RetryPermanent, RetryAfter, RetryBody, RetryBudget, RetryStorm,
	IdempotencyKey, IdempotencyStore, RetryContract, RetryDirective,
}
