// Package payout holds one payout worker in two versions, before and after, and a test that runs
// both through a payment provider's outage.
package payout
