package hoist

type id [16]byte

func (id) String() string { return "" }

func newKey() string                   { return "" }
func newKeyID() id                     { return id{} }
func newKeyFor(any) string             { return "" }
func newKeyOrError() (string, error)   { return "", nil }
func post(key string) error            { return nil }
func retry(op func() error) error      { return op() }
func retryHook(op func() error) option { return nil }
func each(op func() error) error       { return op() }

type option func()

func definition() (err error) {
	for attempt := 0; attempt < 3; attempt++ {
		key := newKey()
		if err = post(key); err == nil {
			break
		}
	}
	return err
}

func eachOrderKeepsItsOwnKey(orders []string) {
	for _, order := range orders {
		for range 3 {
			if post(newKeyFor(order)) == nil {
				break
			}
		}
	}
}

func twoRetries() {
	for range 3 {
		key := newKeyID().String()
		if post(key) == nil {
			break
		}
	}
	for range 3 {
		key := newKey()
		if post(key) == nil {
			break
		}
	}
}

func helper() error {
	if err := retry(func() error { return post(newKey()) }); err != nil {
		return err
	}
	return nil
}

func namedOperation() error {
	operation := func() error {
		key := newKey()
		return post(key)
	}
	return retry(operation)
}

func reassigned() {
	for range 3 {
		key := newKey()
		key += "-charge"
		if post(key) == nil {
			return
		}
	}
}

func labelled() {
attempts:
	for range 3 {
		if post(newKey()) == nil {
			break attempts
		}
	}
}
