# Ask a server for the terms of some RNAs over HTTP/JSON. It needs the package jsonlite.
#
#   Rscript examples/r/annotate.R http://localhost:8080 hsa-miR-122-5p H19

annotate <- function(server, id) {
  address <- paste0(server, "/v1/rnas:annotate?limit=5&id=", URLencode(id, reserved = TRUE))
  annotations <- jsonlite::fromJSON(url(address))$annotations # a precursor has one for each arm
  do.call(rbind, Map(
    function(rna, terms) if (NROW(terms) > 0) data.frame(rna, terms[c("id", "score", "name")]),
    annotations$rna$name, annotations$terms
  ))
}

args <- commandArgs(trailingOnly = TRUE)
for (id in args[-1]) {
  write.table(annotate(args[1], id), sep = "\t", quote = FALSE, row.names = FALSE, col.names = FALSE)
}
