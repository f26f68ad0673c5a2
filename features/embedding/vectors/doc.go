// Package vectors trains word vectors, and reads and writes the usual vector files.
//
// [Train] offers word2vec's CBOW and skip-gram (Mikolov et al. 2013) and GloVe
// (Pennington et al. 2014), from a native engine or from github.com/ynqa/wego.
// Native threads update shared vectors without locks (Recht et al. 2011), so a seed
// fixes the result only on one thread.
//
// [Read] and [Write] handle word2vec text, word2vec binary and GloVe text.
package vectors
