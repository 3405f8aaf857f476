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
#   also      further sections that list it, each with its keys
#   tissues   for expression, each tissue's samples
#   optional  sources.yaml leaves it out if it is not there, and fetch then says that
#   gives     this is lacking; without a file, that it always is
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
  also: {positions: "format: gtf"}

- file: ensembl_75.gtf.gz
  url: https://ftp.ensembl.org/pub/release-75/gtf/homo_sapiens/Homo_sapiens.GRCh37.75.gtf.gz
  expect: gene_name
  terms: Ensembl; terms not verified, see https://www.ensembl.org
  section: names
  entry: "format: earlier-gtf"
  optional: true
  gives: lncRNAs' clone names such as RP11-838N2.4

- file: ensembl_102.gtf.gz
  url: https://ftp.ensembl.org/pub/release-102/gtf/homo_sapiens/Homo_sapiens.GRCh38.102.gtf.gz
  expect: gene_name
  terms: Ensembl; terms not verified, see https://www.ensembl.org
  section: names
  entry: "format: earlier-gtf"
  optional: true
  gives: lncRNAs' clone names such as AP000695.2

- file: hsa.gff3
  url: https://mirbase.org/download/hsa.gff3
  expect: miRNA_primary_transcript
  terms: miRBase, CC0
  section: names
  entry: "format: mirbase-gff"
  also: {positions: "format: mirbase-gff"}

- file: mature.fa
  url: https://mirbase.org/download/mature.fa
  expect: MIMAT
  terms: miRBase, CC0
  section: names
  entry: "format: mirbase-mature"
  optional: true
  gives: mouse and rat miRNAs, and the sequences of miRNAs newer than miRBase 22

- file: hcop_mouse.txt.gz
  url: https://storage.googleapis.com/public-download-files/hcop/human_mouse_hcop_fifteen_column.txt.gz
  expect: mouse_symbol
  terms: HGNC's HCOP; terms not verified, see https://www.genenames.org
  section: names
  entry: "format: orthologs"
  optional: true
  gives: the orthologs of mouse lncRNAs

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
  gives: some lncRNAs' RNAcentral ids, and their curated terms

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
  tissues:
    <<: &solid-gtex-tissues
      adipose tissue: [Adipose - Subcutaneous, Adipose - Visceral (Omentum)]
      adrenal gland: [Adrenal Gland]
      artery: [Artery - Aorta, Artery - Coronary, Artery - Tibial]
      brain: [Brain - Cortex, Brain - Frontal Cortex (BA9), Brain - Hippocampus, Brain - Amygdala, Brain - Hypothalamus]
      cerebellum: [Brain - Cerebellum, Brain - Cerebellar Hemisphere]
      colon: [Colon - Transverse]
      esophagus: [Esophagus - Mucosa]
      heart: [Heart - Left Ventricle, Heart - Atrial Appendage]
      intestine: [Small Intestine - Terminal Ileum]
      kidney: [Kidney - Cortex]
      liver: [Liver]
      lung: [Lung]
      mammary gland: [Breast - Mammary Tissue]
      nerve: [Nerve - Tibial]
      ovary: [Ovary]
      pancreas: [Pancreas]
      pituitary gland: [Pituitary]
      prostate: [Prostate]
      salivary gland: [Minor Salivary Gland]
      skeletal muscle: [Muscle - Skeletal]
      skin: [Skin - Not Sun Exposed (Suprapubic), Skin - Sun Exposed (Lower leg)]
      smooth muscle: [Esophagus - Muscularis, Colon - Sigmoid]
      spleen: [Spleen]
      stomach: [Stomach]
      testis: [Testis]
      thyroid: [Thyroid]
      uterus: [Uterus]
      vagina: [Vagina]
    bladder: [Bladder]
    fibroblasts: [Cells - Cultured fibroblasts]
    lymphocytes: [Cells - EBV-transformed lymphocytes]
    myeloid cells: [Whole Blood]

- file: E-MTAB-2836.tsv
  url: https://www.ebi.ac.uk/gxa/experiments-content/E-MTAB-2836/resources/ExperimentDownloadSupplier.RnaSeqBaseline/tpms.tsv
  expect: Gene ID
  terms: Expression Atlas; terms not verified, see https://www.ebi.ac.uk/gxa
  section: expression
  entry: "format: atlas"
  tissues:
    adipose tissue: [adipose tissue]
    adrenal gland: [adrenal gland]
    bone marrow: [bone marrow]
    brain: [cerebral cortex]
    colon: [colon, rectum]
    esophagus: [esophagus]
    fallopian tube: [fallopian tube]
    heart: [heart]
    intestine: [duodenum, small intestine]
    kidney: [kidney]
    liver: [liver]
    lung: [lung]
    lymphocytes: [lymph node, tonsil]
    ovary: [ovary]
    pancreas: [pancreas]
    placenta: [placenta]
    prostate: [prostate gland]
    skeletal muscle: [skeletal muscle tissue]
    smooth muscle: [smooth muscle tissue]
    spleen: [spleen]
    stomach: [stomach]
    testis: [testis]
    thyroid: [thyroid gland]
  optional: true
  gives: a second table of genes by tissue, with bone marrow and placenta

- file: lncHUB.gmt
  url: https://maayanlab.cloud/Enrichr/geneSetLibrary?mode=text&libraryName=lncHUB_lncRNA_Co-Expression
  expect: LINC0
  terms: lncHUB, through Enrichr; terms not verified, see https://maayanlab.cloud/Enrichr
  section: expression
  entry: "format: gmt"
  optional: true
  gives: lncHUB's lists of genes that are co-expressed with lncRNAs

- file: gtex_samples.txt
  url: https://storage.googleapis.com/adult-gtex/annotations/v10/metadata-files/GTEx_Analysis_v10_Annotations_SampleAttributesDS.txt
  expect: SMTSD
  terms: GTEx; terms not verified, see https://gtexportal.org
  optional: true
  gives: the expression of mature miRNAs

- file: gtex_small_rnas.txt.gz
  url: https://storage.googleapis.com/adult-gtex/bulk-gex/v10/small-RNA/miRNA_TPM_matrix_PORTAL_2025_03_17.txt.gz
  expect: GTEX-
  terms: GTEx; terms not verified, see https://gtexportal.org
  section: expression
  entry: "format: matrix, samples: gtex_samples.txt, group: SMTSD"
  tissues: *solid-gtex-tissues
  optional: true
  gives: the expression of mature miRNAs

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

- file: targetscan.txt.zip
  url: https://www.targetscan.org/vert_80/vert_80_data_download/Summary_Counts.default_predictions.txt.zip
  expect: miRNA family
  terms: TargetScan; terms not verified, see https://www.targetscan.org
  section: interactions
  entry: "format: targetscan"
  optional: true
  gives: the conserved targets of miRNA seeds

- file: npinter.txt.gz
  url: http://bigdata.ibp.ac.cn/npinter5/download/file/interaction_NPInterv5.txt.gz
  expect: ncName
  terms: NPInter; terms not verified, see http://bigdata.ibp.ac.cn/npinter5
  section: interactions
  entry: "format: npinter"
  optional: true
  gives: NPInter's partners of lncRNAs

- file: encori_mirna_lncrna.tsv
  url: https://rnasysu.com/encori/api/miRNATarget/?assembly=hg38&geneType=lncRNA&miRNA=all&clipExpNum=1&degraExpNum=0&pancancerNum=0&programNum=0&target=all&cellType=all
  expect: ENSG
  terms: ENCORI; terms not verified, see https://rnasysu.com/encori
  section: interactions
  entry: "format: encori"
  optional: true
  gives: the miRNAs that bind lncRNAs

- file: encori_rbp_lncrna.tsv
  url: https://rnasysu.com/encori/api/RBPTarget/?assembly=hg38&geneType=lncRNA&RBP=all&clipExpNum=1&pancancerNum=0&target=all&cellType=all
  expect: ENSG
  terms: ENCORI; terms not verified, see https://rnasysu.com/encori
  section: interactions
  entry: "format: encori"
  optional: true
  gives: the proteins that bind lncRNAs

- gives: miRNA expression in purified cell types (the starter has microRNAome's)
- gives: the Illumina Body Map's and Castle's tables of genes by tissue
- gives: MirGeneDB's names
