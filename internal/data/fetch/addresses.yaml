# What `rnago fetch` downloads. To change it, save a copy (rnago fetch --print-addresses)
# and pass that with --addresses.
#
#   file      the name in the folder
#   url       where to get it; or, for a file without a stable address,
#   manual    what the user has to do
#   expect    text that the start of the file must hold, so that an error message is not taken for data
#   terms     the publisher's terms of use
#   section   its list in sources.yaml, and
#   entry     its keys there; a file without a section is named by another's entry
#   optional  sources.yaml leaves it out if it is not there, and fetch then says that
#   gives     this is lacking
#   rsa_key_exchange  offer this host TLS without forward secrecy too; its certificate is still checked

- file: go-basic.obo
  url: https://purl.obolibrary.org/obo/go/go-basic.obo
  expect: format-version
  terms: Gene Ontology, CC BY 4.0
  section: ontology

- file: hgnc_complete_set.txt
  url: https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt
  expect: hgnc_id
  terms: HGNC, CC0
  section: names
  entry: "format: hgnc"

- file: ensembl.gtf.gz
  url: https://ftp.ensembl.org/pub/release-113/gtf/homo_sapiens/Homo_sapiens.GRCh38.113.gtf.gz
  expect: gene_biotype
  terms: Ensembl; terms not verified, see https://www.ensembl.org
  section: names
  entry: "format: gtf"

- file: hsa.gff3
  url: https://mirbase.org/download/hsa.gff3
  expect: miRNA_primary_transcript
  terms: miRBase, CC0
  section: names
  entry: "format: mirbase-gff"

- file: mature.fa
  url: https://mirbase.org/download/mature.fa
  expect: MIMAT
  terms: miRBase, CC0
  section: names
  entry: "format: mirbase-mature"
  optional: true
  gives: the human counterparts of mouse and rat miRNAs

- file: rnacentral_mirbase.tsv
  url: https://ftp.ebi.ac.uk/pub/databases/RNAcentral/current_release/id_mapping/database_mappings/mirbase.tsv
  expect: MIRBASE
  terms: RNAcentral; terms not verified, see https://rnacentral.org
  section: names
  entry: "format: rnacentral"

- file: rnacentral_hgnc.tsv
  url: https://ftp.ebi.ac.uk/pub/databases/RNAcentral/current_release/id_mapping/database_mappings/hgnc.tsv
  expect: HGNC
  terms: RNAcentral; terms not verified, see https://rnacentral.org
  section: names
  entry: "format: rnacentral"
  optional: true

- file: HUMAN-uniprot.gaf.gz
  url: https://current.geneontology.org/annotations/gaf/HUMAN-uniprot.gaf.gz
  expect: gaf-version
  terms: Gene Ontology annotations, CC BY 4.0
  section: annotations
  entry: "format: gaf"

- file: goa_human_rna.gaf.gz
  url: https://ftp.ebi.ac.uk/pub/databases/GO/goa/HUMAN/goa_human_rna.gaf.gz
  expect: gaf-version
  terms: GOA, CC BY 4.0
  section: annotations
  entry: "format: gaf"

- file: gtex_genes.gct.gz
  url: https://storage.googleapis.com/adult-gtex/bulk-gex/v10/rna-seq/GTEx_Analysis_v10_RNASeQCv2.4.2_gene_median_tpm.gct.gz
  expect: Description
  terms: GTEx; terms not verified, see https://gtexportal.org
  section: expression
  entry: "format: gct"

- file: gtex_small_rnas.txt.gz
  url: https://storage.googleapis.com/adult-gtex/bulk-gex/v10/small-RNA/miRNA_TPM_matrix_PORTAL_2025_03_17.txt.gz
  expect: GTEX-
  terms: GTEx; terms not verified, see https://gtexportal.org
  section: expression
  entry: "format: matrix"
  optional: true

- file: string_info.txt.gz
  url: https://stringdb-downloads.org/download/protein.info.v12.0/9606.protein.info.v12.0.txt.gz
  expect: preferred_name
  terms: STRING, CC BY 4.0

- file: string_links.txt.gz
  url: https://stringdb-downloads.org/download/protein.links.v12.0/9606.protein.links.v12.0.txt.gz
  expect: combined_score
  terms: STRING, CC BY 4.0
  section: interactions
  entry: "format: string, info: string_info.txt.gz, min_score: 700"

- file: hsa_MTI.csv
  url: https://awi.cuhk.edu.cn/miRTarBase/downloads/files/10.0/hsa_MTI.csv
  rsa_key_exchange: true
  expect: Support Type
  terms: miRTarBase; terms not verified, see https://awi.cuhk.edu.cn/miRTarBase
  section: interactions
  entry: "format: mirtarbase"

- file: npinter.txt.gz
  url: http://bigdata.ibp.ac.cn/npinter5/download/file/interaction_NPInterv5.txt.gz
  expect: ncName
  terms: NPInter; terms not verified, see http://bigdata.ibp.ac.cn/npinter5
  section: interactions
  entry: "format: npinter"
  optional: true

- file: encori_mirna_lncrna.tsv
  url: https://rnasysu.com/encori/api/miRNATarget/?assembly=hg38&geneType=lncRNA&miRNA=all&clipExpNum=1&degraExpNum=0&pancancerNum=0&programNum=0&target=all&cellType=all
  expect: ENSG
  terms: ENCORI; terms not verified, see https://rnasysu.com/encori
  section: interactions
  entry: "format: encori"
  optional: true

- file: encori_rbp_lncrna.tsv
  url: https://rnasysu.com/encori/api/RBPTarget/?assembly=hg38&geneType=lncRNA&RBP=all&clipExpNum=1&pancancerNum=0&target=all&cellType=all
  expect: ENSG
  terms: ENCORI; terms not verified, see https://rnasysu.com/encori
  section: interactions
  entry: "format: encori"
  optional: true
