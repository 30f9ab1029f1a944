package retrycontract

//retrylint:contract send=2 // want `^retrycontract: this contract is not checked: unknown part "send"; the nearest is "sends"`
func Misspelt() {}

//retrylint:contract // want `it promises nothing`
func Empty() {}

//retrylint:contract sends=2
//retrylint:contract key // want `the function has one already`
func Twice() {}

//retrylint:contract key // want `it must be in the comment directly above a function`
type Payer interface {
	//retrylint:contract key // want `it must be in the comment directly above a function`
	Pay()
}

//retrylint:contract key // want `it must be in the comment directly above a function`

func Apart() {}
