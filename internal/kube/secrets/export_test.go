package secrets

var Released = (*Fingerprints).released
