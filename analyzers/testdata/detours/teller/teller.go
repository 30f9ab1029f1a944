// Package teller chooses neither the deadline nor the waits of its calls.
package teller

import (
	"context"

	"example.com/fixtures/detours/ledger"
	"example.com/fixtures/internal/ledgerpb"
)

func Check(accounts ledger.Client, account string) error {
	_, err := accounts.Balance(context.Background(), &ledgerpb.BalanceRequest{Account: account})
	return err
}
