# What the starter is trained from. Paths are relative to this file.
ontology: ../../../../shared/data/human-2026/go-basic.obo.gz

names:
  - {file: ../../../../shared/data/human/hgnc_complete_set.txt.gz, format: hgnc}
  - {file: ../../../../shared/data/human/ensembl_genes.tsv.gz, format: ensembl}
  - {file: ../../../../shared/data/human/hsa.gff3, format: mirbase-gff}
  - {file: ../../../../shared/data/human/aliases.txt.gz, format: mirbase-aliases}
  - {file: ../../../../shared/data/human/miFam.dat.gz, format: mirbase-families}
  - {file: ../../../../shared/data/human-2026/mature.fa.gz, format: mirbase-mature}
  - {file: ../../../../shared/data/human-2026/hsa_MirGeneDB_to_miRBase.csv.gz, format: mirgenedb}
  - {file: ../../../../shared/data/human-2026/ensembl_tx2gene.tsv.gz, format: transcripts}
  - {file: ../../../../shared/data/human-2026/old_gene_names.tsv.gz, format: earlier-names}
  - {file: ../../../../shared/data/human-2026/orthologs_hcop.tsv.gz, format: orthologs}

annotations:
  - {file: ../../../../shared/data/human-2026/gene2go.gz, format: gene2go, older: ../../../../shared/data/human/gene2go.gz}
  - {file: ../../../../shared/data/human-2026/goa_human_rna.gaf.gz, format: gaf}

positions:
  - {file: ../../../../shared/data/human/ensembl_genes.tsv.gz, format: ensembl}
  - {file: ../../../../shared/data/human/hsa.gff3, format: mirbase-gff}

interactions:
  - {file: ../../../../shared/data/human/string.tsv.gz, format: string}
  - {file: ../../../../shared/data/human/mirtarbase_all.tsv.gz, format: table, from: miRNA, to: gene}
  - {file: ../../../../shared/data/human/mirtarbase_strong.tsv.gz, format: table, from: miRNA, to: Target Gene, evidence: strong}
  - {file: ../../../../shared/data/human-2026/miRTarBase9_SE_WR.tsv.gz, format: mirtarbase, evidence: strong}
  - {file: ../../../../shared/data/human-2026/miRTarBase_2024_hsa_strong.partial.csv.gz, format: mirtarbase}
  - {file: ../../../../shared/data/human-2026/targetscan_human_Summary_Counts.default_predictions.tsv.gz, format: targetscan}
  - {file: ../../../../shared/data/human/encori_rbp_lncrna.tsv.gz, format: table, from: node_gene_ID, to: target_gene_ID}
  - {file: ../../../../shared/data/human/encori_mirna_lncrna.tsv.gz, format: table, from: node_gene_ID, to: target_gene_ID}

# Tissues of one name are joined across the tables. A cell type stands under a
# tissue where it makes up most of it, and otherwise under its own name.
expression:
  - file: ../../../../shared/data/human/E-MTAB-2836.tsv.gz
    format: matrix
    tissues:
      adipose tissue: [Adipose]
      adrenal gland: [Adrenal]
      appendix: [Appendix]
      bladder: [Urinarybladder]
      bone marrow: [Bone marrow]
      brain: [Cortex]
      colon: [Colon, Rectum]
      esophagus: [Oesophagus]
      fallopian tube: [Fallopian tube]
      gallbladder: [Gallbladder]
      heart: [Heart]
      intestine: [Duodenum, Small intestine]
      kidney: [Kidney]
      liver: [Liver]
      lung: [Lung]
      lymphocytes: [Lymph node, Tonsil]
      ovary: [Ovary]
      pancreas: [Pancreas]
      placenta: [Placenta]
      prostate: [Prostate]
      salivary gland: [Salivary gland]
      skeletal muscle: [Skeletal muscle]
      skin: [Skin]
      smooth muscle: [Smooth muscle]
      spleen: [Spleen]
      stomach: [Stomach]
      testis: [Testis]
      thyroid: [Thyroid]
      uterus: [Uterus]
  - file: ../../../../shared/data/human-2026/gtex_v6_recount2_mean_counts.tsv.gz
    format: matrix
    tissues:
      adipose tissue: [Adipose - Subcutaneous, Adipose - Visceral (Omentum)]
      adrenal gland: [Adrenal Gland]
      artery: [Artery - Aorta, Artery - Coronary, Artery - Tibial]
      bladder: [Bladder]
      brain: [Brain - Cortex, Brain - Frontal Cortex (BA9), Brain - Hippocampus, Brain - Amygdala, Brain - Caudate (basal ganglia), Brain - Hypothalamus]
      cerebellum: [Brain - Cerebellum, Brain - Cerebellar Hemisphere]
      cervix: [Cervix - Ectocervix, Cervix - Endocervix]
      colon: [Colon - Transverse]
      esophagus: [Esophagus - Mucosa]
      fallopian tube: [Fallopian Tube]
      fibroblasts: [Cells - Transformed fibroblasts]
      heart: [Heart - Left Ventricle, Heart - Atrial Appendage]
      intestine: [Small Intestine - Terminal Ileum]
      kidney: [Kidney - Cortex]
      liver: [Liver]
      lung: [Lung]
      lymphocytes: [Cells - EBV-transformed lymphocytes]
      mammary gland: [Breast - Mammary Tissue]
      myeloid leukocytes: [Whole Blood]
      nerve: [Nerve - Tibial]
      ovary: [Ovary]
      pancreas: [Pancreas]
      pituitary gland: [Pituitary]
      prostate: [Prostate]
      salivary gland: [Minor Salivary Gland]
      skeletal muscle: [Muscle - Skeletal]
      skin: [Skin - Not Sun Exposed (Suprapubic), Skin - Sun Exposed (Lower leg)]
      smooth muscle: [Esophagus - Muscularis, Colon - Sigmoid]
      spinal cord: [Brain - Spinal cord (cervical c-1)]
      spleen: [Spleen]
      stomach: [Stomach]
      testis: [Testis]
      thyroid: [Thyroid]
      uterus: [Uterus]
      vagina: [Vagina]
  - file: ../../../../shared/data/human-2026/E-MTAB-513_bodymap.fpkm.tsv.gz
    format: matrix
    tissues: {} # one donor for each tissue: used for co-expression only
  - file: ../../../../shared/data/human-2026/castle2010_totalRNA.fpkm.tsv.gz
    format: matrix
    tissues: {}
  - {file: ../../../../shared/data/human-2026/lncHUB_lncRNA_Co-Expression.gmt.gz, format: gmt}

  # Cancer cell lines and body fluids are left out, and so are the adrenal gland
  # and the uterus, whose few samples each come from a protocol of their own.
  - file: ../../../../shared/data/human-2026/microRNAome2017_counts.tsv.gz
    format: matrix
    samples: ../../../../shared/data/human-2026/microRNAome2017_samples.tsv.gz
    group: cell_tissue
    tissues:
      adipose tissue: [fat]
      astrocytes: [Astrocyte]
      bladder: [bladder]
      brain: [brain, brainprefrontalcortex, brainfrontal, brainfrontalcortex]
      cerebellum: [braincerebellum]
      chondrocytes: [Chondrocyte]
      colon: [colon]
      endocrine pancreas: [Islet_beta, Islet_alpha]
      endothelial cells: [Endothelial]
      epithelial cells: [Mammary_epithelial, Prostate_epithelial, Bronchial_epithelial]
      erythrocytes: [Red_blood_cell]
      esophagus: [Esophageal_epithelial]
      fat cells: [Adipocyte]
      fibroblasts: [Fibroblast]
      heart: [heart]
      kidney: [kidney]
      liver: [liver, Hepatocyte]
      lung: [lung]
      lymphocytes: [T_lymphocyte_CD4, T_lymphocyte_CD8, B_lymphocyte_CD19]
      macrophages: [Macrophage]
      mast cells: [Mast_cell]
      melanocytes: [Melanocyte]
      myeloid leukocytes: [Neutrophil, Monocyte]
      neurons: [iPSC_neuron, Cortical_neuron, Dopaminergic_neuron]
      osteoblasts: [Osteoblast]
      pancreas: [pancreas]
      pituitary gland: [Pituitary_gland]
      placenta: [placenta]
      platelets: [Platelet]
      retina: [retina]
      skeletal muscle: [skeletal muscle, Myotube]
      skin: [skin, skinepidermis, Keratinocyte_epithelial]
      smooth muscle: [Smooth_muscle]
      spinal cord: [Spinal_cord]
      stem cells: [Embryonic_stem]
      testis: [testes]
      thyroid: [thyroid]
  - file: ../../../../shared/data/human/miRmine-tissues.csv
    format: mirmine
    tissues: {bladder: [Bladder], brain: [Brain], liver: [Liver], lung: [Lung], pancreas: [Pancreas], placenta: [Placenta], testis: [Testis]}
