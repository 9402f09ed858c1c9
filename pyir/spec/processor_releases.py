"""Which processors and features each release knows.

Written by `tests/convert/make_tables.py`, and read through `availability`.
"""

PROCESSORS = {
    "aarch64": """
10-23: apple-a10 apple-a11 apple-a12 apple-a13 apple-a7 apple-a8 apple-a9 apple-s4 apple-s5 cortex-a65 cortex-a65ae
 neoverse-e1 neoverse-n1
11-23: a64fx carmel cortex-a34 cortex-a77 cortex-a78 cortex-x1 thunderx3t110
12-23: apple-a14 cortex-a78c cortex-r82 neoverse-n2 neoverse-v1
13-23: apple-m1
14-23: ampere1 cortex-a510 cortex-a710 cortex-x1c cortex-x2 neoverse-512tvb
16-23: ampere1a apple-a15 apple-a16 apple-m2 cortex-a715 cortex-x3 neoverse-v2
18-23: ampere1b apple-a17 apple-m3 cortex-a520 cortex-a720 cortex-x4
19-23: apple-m4 cobalt-100 cortex-a520ae cortex-a720ae cortex-a725 cortex-a78ae cortex-r82ae cortex-x925 grace
 neoverse-n3 neoverse-v3 neoverse-v3ae oryon-1
20-23: fujitsu-monaka
21-23: apple-a18 apple-s10 apple-s6 apple-s7 apple-s8 apple-s9 cortex-a320 gb10 olympus
22-23: ampere1c apple-a19 apple-m5 c1-nano c1-premium c1-pro c1-ultra
23-23: armagicpu hip12 rigel
5-23: cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 cyclone exynos-m3 falkor generic kryo thunderx thunderx2t99
 thunderxt81 thunderxt83 thunderxt88
5-9: exynos-m1 exynos-m2
6-23: cortex-a55 cortex-a75 saphira
7-23: exynos-m4
8-23: tsv110
9-23: apple-latest cortex-a76 cortex-a76ae exynos-m5
""",
    "amdgcn": """
11-23: gfx1030
12-23: gfx1031 gfx1032 gfx1033 gfx602 gfx705 gfx805 gfx90c tongapro
13-23: gfx1013 gfx1034 gfx1035 gfx90a
15-20: gfx940
15-23: gfx1036 gfx1100 gfx1101 gfx1102 gfx1103
17-20: gfx941
17-23: gfx1150 gfx1151 gfx942
18-23: gfx1200 gfx1201
19-23: gfx10-1-generic gfx10-3-generic gfx11-generic gfx1152 gfx12-generic gfx9-generic
20-23: gfx1153 gfx9-4-generic gfx950
21-23: gfx1250
22-23: gfx1251
23-23: gfx11-7-generic gfx1154 gfx1170 gfx1171 gfx1172 gfx12-5-generic gfx13-generic gfx1310
5-23: bonaire carrizo fiji gfx600 gfx601 gfx700 gfx701 gfx702 gfx703 gfx801 gfx802 gfx803 gfx810 gfx900 gfx902 hainan
 hawaii iceland kabini kaveri mullins oland pitcairn polaris10 polaris11 stoney tahiti tonga verde
5-5: SI gfx804 gfx901 gfx903
5-6: barts caicos cayman cedar cypress gfx800 juniper r600 r630 redwood rs880 rv670 rv710 rv730 rv770 sumo turks
6-23: generic gfx704
7-23: gfx904 gfx906
8-23: gfx909
9-23: generic-hsa gfx1010 gfx1011 gfx1012 gfx908
""",
    "arm": """
10-23: neoverse-n1
11-23: cortex-a77 cortex-a78 cortex-m55 cortex-x1
12-23: cortex-a78c neoverse-n2 neoverse-v1
14-23: cortex-a710 cortex-x1c
15-23: cortex-m85
18-23: cortex-m52
19-23: cortex-a78ae cortex-r52plus
20-23: cortex-a510 star-mc1
22-23: star-mc3
5-12: arm1176j-s
5-23: arm1020e arm1020t arm1022e arm10e arm10tdmi arm1136j-s arm1136jf-s arm1156t2-s arm1156t2f-s arm1176jz-s
 arm1176jzf-s arm710t arm720t arm7tdmi arm7tdmi-s arm8 arm810 arm9 arm920 arm920t arm922t arm926ej-s arm940t arm946e-s
 arm966e-s arm968e-s arm9e arm9tdmi cortex-a12 cortex-a15 cortex-a17 cortex-a32 cortex-a35 cortex-a5 cortex-a53
 cortex-a57 cortex-a7 cortex-a72 cortex-a73 cortex-a8 cortex-a9 cortex-m0 cortex-m0plus cortex-m1 cortex-m23 cortex-m3
 cortex-m33 cortex-m4 cortex-m7 cortex-r4 cortex-r4f cortex-r5 cortex-r52 cortex-r7 cortex-r8 cyclone ep9312 exynos-m3
 generic iwmmxt krait kryo mpcore mpcorenovfp sc000 sc300 strongarm strongarm110 strongarm1100 strongarm1110 swift
 xscale
5-9: exynos-m1 exynos-m2
6-23: cortex-a55 cortex-a75
7-23: exynos-m4
9-23: cortex-a76 cortex-a76ae cortex-m35p exynos-m5
""",
    "hexagon": """
11-23: generic hexagonv5 hexagonv55 hexagonv60 hexagonv62 hexagonv65 hexagonv66 hexagonv67 hexagonv67t
13-23: hexagonv68
14-23: hexagonv69
16-23: hexagonv71 hexagonv71t hexagonv73
20-23: hexagonv75 hexagonv79
22-23: hexagonv81
""",
    "loongarch": """
16-23: generic generic-la32 generic-la64 la464
17-23: loongarch64
19-23: la664
22-23: loongarch32
""",
    "mips": """
10-23: generic octeon+
21-23: i6400 i6500
23-23: r5900
5-23: mips1 mips2 mips3 mips32 mips32r2 mips32r3 mips32r5 mips32r6 mips4 mips5 mips64 mips64r2 mips64r3 mips64r5
 mips64r6 octeon p5600
""",
    "powerpc": """
10-23: future
11-23: pwr10
19-23: pwr11
5-11: a2q
5-23: 440 450 601 602 603 603e 603ev 604 604e 620 7400 7450 750 970 a2 e500mc e5500 g3 g4 g4+ g5 generic ppc ppc32 ppc64
 ppc64le pwr3 pwr4 pwr5 pwr5x pwr6 pwr6x pwr7 pwr8 pwr9
7-23: e500
""",
    "riscv": """
10-23: rocket-rv32 rocket-rv64
11-23: sifive-e31 sifive-u54
12-15: sifive-7-rv32 sifive-7-rv64
12-23: sifive-e76 sifive-u74
14-23: sifive-e20 sifive-e21 sifive-e24 sifive-e34 sifive-s21 sifive-s51 sifive-s54 sifive-s76
16-23: rocket sifive-7-series syntacore-scr1-base syntacore-scr1-max
17-23: sifive-x280
18-23: sifive-p450 sifive-p670 veyron-v1 xiangshan-nanhu
19-23: spacemit-x60 syntacore-scr3-rv32 syntacore-scr3-rv64
20-22: tt-ascalon-d8
20-23: mips-p8700 rp2350-hazard3 sifive-p470 sifive-p550 syntacore-scr4-rv32 syntacore-scr4-rv64 syntacore-scr5-rv32
 syntacore-scr5-rv64 syntacore-scr7
21-22: sifive-p870
21-23: andes-45-series andes-a25 andes-a45 andes-ax25 andes-ax45 andes-ax45mpv andes-n45 andes-nx45 generic-ooo
 sifive-x390 xiangshan-kunminghu
23-23: an-erbium et-soc1 sifive-p870-d sifive-x160 sifive-x180 spacemit-a100 spacemit-x100 tt-ascalon-x xt-c910v2
 xt-c920v2
9-23: generic-rv32 generic-rv64
""",
    "sparc": """
5-23: at697e at697f f934 generic gr712rc gr740 hypersparc leon2 leon3 leon4 ma2100 ma2150 ma2450 myriad2 myriad2.1
 myriad2.2 niagara niagara2 niagara3 niagara4 sparclet sparclite sparclite86x supersparc tsc701 ultrasparc ultrasparc3
 ut699 v7 v8 v9
6-23: ma2080 ma2085 ma2155 ma2455 ma2480 ma2485 ma2x5x ma2x8x myriad2.3
""",
    "systemz": """
10-23: z15
13-23: arch14
15-23: z16
20-23: arch15 z17
5-23: arch10 arch11 arch12 arch8 arch9 generic z10 z13 z14 z196 zEC12
9-23: arch13
""",
    "wasm": """
20-23: lime1
6-23: bleeding-edge generic mvp
""",
    "x86": """
10-23: tigerlake
12-23: alderlake sapphirerapids x86-64-v2 x86-64-v3 x86-64-v4 znver3
13-23: rocketlake
16-23: emeraldrapids grandridge graniterapids meteorlake raptorlake sierraforest znver4
17-23: atom_sse4_2 atom_sse4_2_movbe core_2_duo_sse4_1 core_2_duo_ssse3 core_2nd_gen_avx core_3rd_gen_avx
 core_4th_gen_avx core_4th_gen_avx_tsx core_5th_gen_avx core_5th_gen_avx_tsx core_aes_pclmulqdq core_i7_sse4_2
 goldmont_plus graniterapids-d graniterapids_d icelake_client icelake_server mic_avx512 pentium_4 pentium_4_sse3
 pentium_ii pentium_iii pentium_iii_no_xmm_regs pentium_m pentium_mmx pentium_pro skylake_avx512
18-23: arrowlake arrowlake-s arrowlake_s clearwaterforest gracemont lunarlake pantherlake
19-23: znver5
20-23: diamondrapids
22-23: novalake wildcatlake
23-23: c86-4g-m4 c86-4g-m6 c86-4g-m7 c86-4g-m8 znver6
5-23: amdfam10 athlon athlon-4 athlon-fx athlon-mp athlon-tbird athlon-xp athlon64 athlon64-sse3 atom barcelona bdver1
 bdver2 bdver3 bdver4 bonnell broadwell btver1 btver2 c3 c3-2 cannonlake core-avx-i core-avx2 core2 corei7 corei7-avx
 generic geode goldmont haswell i386 i486 i586 i686 ivybridge k6 k6-2 k6-3 k8 k8-sse3 knl lakemont nehalem nocona
 opteron opteron-sse3 penryn pentium pentium-m pentium-mmx pentium2 pentium3 pentium3m pentium4 pentium4m pentiumpro
 prescott sandybridge silvermont skx skylake skylake-avx512 slm westmere winchip-c6 winchip2 x86-64 yonah znver1
6-23: knm
6-6: icelake
7-23: goldmont-plus icelake-client icelake-server tremont
8-23: cascadelake
9-23: cooperlake znver2
""",
}

FEATURES = {
    "aarch64": """
10-13: pmu
10-21: tme
10-23: a65 apple-a10 apple-a11 apple-a12 apple-a13 apple-a7 ete neoversee1 neoversen1 tagged-globals trbe
11-13: cortex-a78
11-18: reserve-x30
11-23: a64fx a77 amvs bf16 carmel cortex-x1 ecv f32mm f64mm fgt harden-sls-blr harden-sls-retbr i8mm thunderx3t110
 use-experimental-zeroing-pseudos v8.6a
12-13: cortex-a78c
12-22: hcx
12-23: CONTEXTIDREL2 apple-a14 brbe cmp-bcc-fusion cortex-r82 flagm ls64 neoversen2 neoversev1 outline-atomics pauth
 spe-eef v8.7a v8r wfxt xs
13-15: sme-f64 sme-i64
13-21: no-zcz-fp
13-23: harden-sls-nocomdat rme sme
14-14: streaming-sve
14-19: apple-a7-sysreg use-scalar-inc-vl
14-23: a510 a710 a78 a78c ampere1 cortex-x2 el2vmsa el3 fix-cortex-a53-835769 hbc lse2 mops neoverse512tvb
 no-bti-at-return-twice v8.8a v8a v9.1a v9.2a v9.3a v9a
15-15: ldapr
15-23: all ascend-store-address exynosm4 fuse-adrp-add
16-19: b16b16
16-23: a715 ampere1a apple-a15 apple-a16 clrbhb cortex-x3 cssc d128 enable-select-opt fmv ite lse128 mec neoversev2 nmi
 prfm-slc-target rasv2 rcpc3 sme-f16f16 sme-f64f64 sme-i16i64 sme2 sme2p1 specres2 sve2p1 the v8.9a v9.4a
17-23: chk fuse-addsub-2reg-const1 gcs no-sve-fp-ld1r tpidrro-el0
18-18: addr-lsl-fast fpmr
18-23: a520 a720 alu-lsl-fast ampere1b apple-a17 cortex-x4 cpa disable-ldp disable-stp faminmax fp8 fp8dot2 fp8dot4
 fp8fma ldp-aligned-only lut pauth-lr sme-f8f16 sme-f8f32 sme-fa64 sme-lutv2 ssve-fp8dot2 ssve-fp8dot4 ssve-fp8fma
 store-pair-suppress stp-aligned-only tlbiw v9.5a
19-23: a520ae a720ae a78ae addr-lsl-slow-14 apple-m4 cortex-a725 cortex-r82ae cortex-x925 fpac neoversen3 neoversev3
 neoversev3AE oryon-1 reserve-lr-for-ra sme-b16b16 sve-b16b16 use-fixed-over-scalable-if-equal-cost
20-22: pcdphint
20-23: avoid-ldapur cmpbr f8f16mm f8f32mm fprcvt fujitsu-monaka lsfe lsui occmo pops sme-mop4 sme-tmop sme2p2 ssve-aes
 ssve-bitperm sve-aes sve-aes2 sve-bfscale sve-bitperm sve-f16f32mm sve2p2 v9.6a
21-23: a320 disable-fast-inc-vl execute-only olympus ssve-fexpa sve-sha3 sve-sm4 zcm-fpr32 zcm-fpr64 zcm-gpr32 zcm-gpr64
22-22: cmh mpamv2
22-23: aggressive-interleaving ampere1c apple-m5 btie c1-nano c1-premium c1-pro c1-ultra
 disable-maximize-scalable-bandwidth disable-unpredicated-ld-st-lower f16f32dot f16f32mm f16mm fuse-cset gcie lscp
 max-interleave-factor-4 mops-go mtetc no-zcz-fpr64 poe2 sme2p3 sve-b16mm sve2p3 tev tlbid use-wzr-to-vec-move v9.7a
 zcm-fpr128 zcz-fpr128 zcz-gpr32 zcz-gpr64
23-23: align-cmp-csel-pairs disable-distinct-predicate-dst-reg fast-ld1-single fixed-load-latency-4 fuse-fcsel
 has-limited-64bit-vector-mul-bandwidth hinte hip12 mca-streaming-sched no-lfi-loads no-lfi-stores
5-12: use-aa
5-17: custom-cheap-as-move lsl-fast
5-20: zcm
5-21: zcz
5-23: a35 a53 a57 a72 a73 alternate-sextload-cvt-f32-pattern arith-bcc-fusion arith-cbz-fusion balance-fp-ops crc crypto
 disable-latency-sched-heuristic falkor fp-armv8 fullfp16 fuse-aes fuse-literals kryo lse neon no-neg-immediates perfmon
 predictable-select-expensive ras rdm reserve-x18 slow-misaligned-128store slow-paired-128 spe strict-align sve thunderx
 thunderx2t99 thunderxt81 thunderxt83 thunderxt88 use-postra-scheduler use-reciprocal-square-root v8.1a v8.2a
5-9: cyclone exynosm1 exynosm2
6-23: a55 a75 dotprod rcpc saphira slow-strqro-store v8.3a zcz-fp-workaround
7-23: aes aggressive-fma exynos-cheap-as-move exynosm3 fuse-address fuse-csel reserve-x20 sha2 sha3 sm4 v8.4a
8-11: fmi pa rasv8_4
8-12: zcz-fp
8-13: exynosm4
8-21: zcz-gp
8-23: altnzcv am bti call-saved-x10 call-saved-x11 call-saved-x12 call-saved-x13 call-saved-x14 call-saved-x15
 call-saved-x18 call-saved-x8 call-saved-x9 ccdp ccidx ccpp complxnum dit force-32bit-jump-tables fp16fml fptoint
 fuse-arith-logic fuse-crypto-eor jsconv lor mpam mte nv pan pan-rwv predres rand rcpc-immo reserve-x1 reserve-x2
 reserve-x3 reserve-x4 reserve-x5 reserve-x6 reserve-x7 sb sel2 specrestrict ssbs tlb-rmi tracev8.4 tsv110 uaops v8.5a
 vh
9-23: a76 reserve-x10 reserve-x11 reserve-x12 reserve-x13 reserve-x14 reserve-x15 reserve-x21 reserve-x22 reserve-x23
 reserve-x24 reserve-x25 reserve-x26 reserve-x27 reserve-x28 reserve-x9 sve2 sve2-aes sve2-bitperm sve2-sha3 sve2-sm4
 tpidr-el1 tpidr-el2 tpidr-el3
""",
    "amdgcn": """
10-23: mfma-inline-literal-bug
11-23: a16 ds-src2-insts fast-denormal-f32 g16 get-wave-id-inst gfx10-3-insts gfx10_b-encoding mad-mac-f32-insts
 s-memtime-inst
12-23: image-gather4-d16-bug image-store-d16-bug sramecc sramecc-support unaligned-access-mode unaligned-ds-access
 xnack-support
13-16: nsa-max-size-13 nsa-max-size-5
13-22: tgsplit
13-23: architected-flat-scratch dot7-insts dpp-64bit extended-image-insts full-rate-64-ops gfx10_a-encoding gfx90a-insts
 negative-scratch-offset-bug negative-unaligned-scratch-offset-bug nsa-clause-bug packed-fp32-ops packed-tid
 shader-cycles-register
15-16: atomic-pk-fadd-no-rtn-insts
15-23: atomic-fadd-no-rtn-insts atomic-fadd-rtn-insts dot8-insts enable-flat-scratch fp8-insts gfx11 gfx11-insts
 gfx940-insts image-insts true16 user-sgpr-init16-bug vopd
16-18: gfx11-full-vgprs
16-23: back-off-barrier dot9-insts flat-atomic-fadd-f32-inst fmacf64-inst mad-intra-fwd-bug valu-trans-use-hazard
17-20: force-store-sc0-sc1
17-23: architected-sgprs atomic-buffer-global-pk-add-f16-insts atomic-buffer-global-pk-add-f16-no-rtn-insts
 atomic-ds-pk-add-16-insts atomic-flat-pk-add-16-insts atomic-global-pk-add-bf16-inst dot10-insts partial-nsa-encoding
18-19: vgpr-singleuse-hint
18-23: atomic-csub-no-rtn-insts default-component-broadcast default-component-zero dpp-src1-sgpr fp8-conversion-insts
 gds gfx12 gfx12-insts gws kernarg-preload msaa-load-dst-sel-bug pseudo-scalar-trans real-true16 restricted-soffset
 salu-float scalar-dwordx3-loads shader-cycles-hi-lo-registers
19-22: allocate1_5xvgprs
19-23: agent-scope-fine-grained-remote-memory-atomics atomic-buffer-pk-add-bf16-inst atomic-fmin-fmax-flat-f32
 atomic-fmin-fmax-flat-f64 atomic-fmin-fmax-global-f32 atomic-fmin-fmax-global-f64 dot11-insts
 flat-buffer-global-fadd-f64-inst max-hard-clause-length-32 max-hard-clause-length-63
 memory-atomic-fadd-f32-denormal-support precise-memory priv-enabled-trap2-nop-bug required-export-priority
 requires-cov6 vmem-write-vgpr-in-order
20-23: addressablelocalmemorysize163840 addressablelocalmemorysize32768 addressablelocalmemorysize65536 ashr-pk-insts
 bf16-cvt-insts bf8-cvt-scale-insts bitop3-insts cvt-fp8-vop1-bug cvt-pk-f16-f32-inst dot12-insts dot13-insts
 f16bf16-to-fp6bf6-cvt-scale-insts f32-to-f16bf16-cvt-sr-insts fp4-cvt-scale-insts fp6bf6-cvt-scale-insts
 fp8-cvt-scale-insts gfx950-insts minimum3-maximum3-f16 minimum3-maximum3-f32 minimum3-maximum3-pkf16 permlane16-swap
 permlane32-swap prng-inst xf32-insts
21-21: dynamic-vgpr dynamic-vgpr-block-size-32
21-22: relaxed-buffer-oob-mode
21-23: 64-bit-literals bf16-trans-insts block-vgpr-csr bvh-dual-bvh-8-insts fp8e5m3-insts gfx1250-insts
 ieee-minimum-maximum-insts lds-barrier-arrive-atomic lshl-add-u64-inst point-sample-accel safe-smem-prefetch
 setprio-inc-wg-inst transpose-load-f4f6-insts vmem-to-lds-load-insts wait-xcnt
22-23: 1024-addressable-vgprs 45-bit-num-records-buffer-resource add-min-max-insts add-sub-u64-insts
 addressablelocalmemorysize327680 assembler-permissive-wavesize bf16-pk-insts clusters cube-insts cvt-norm-insts
 cvt-pknorm-vop2-insts cvt-pknorm-vop3-insts d16-write-vgpr32 emulated-system-scope-atomics flat-gvs-mode
 fma-mix-bf16-insts globally-addressable-scratch lerp-inst mad-u32-inst mcast-load-insts min3-max3-pkf16
 pk-add-min-max-insts qsad-insts s-wakeup-barrier-inst sad-insts safe-cu-prefetch setreg-vgpr-msb-fixup tanh-insts
 tensor-cvt-lut-insts vgpr-align2 vmem-pref-insts waits-before-system-scope-stores
23-23: 1536-physical-vgprs asynccnt dpp-row-bcast dpp-wavefront-shifts dx10-clamp-and-ieee-mode flat-offset-bits-12
 flat-offset-bits-24 flat-signed-offset formatted-mubuf-insts gfx11-7-insts gfx1251-gemm-insts gfx125x-lowest-rate-wmma
 gfx13 gfx13-insts instcachelinesize128 instcachelinesize64 mad-nc-64-32-insts min-max-i64-insts mqsad-insts
 mqsad-pk-insts msad-insts mtbuf-insts no-f16-pseudo-scalar-trans-inline-constants packed-fp64-ops packed-u64-ops
 permlane16-insts requires-initial-unclause-vmem s-barrier-leave-imm s-wakeup-imm salu-minimum-maximum-insts
 smem-prefetch-insts swmmac-gfx1200-insts swmmac-gfx1250-insts tgsplit-support trans-coexecution-hazard
 use-add-pc64-inst v-mov-b64-inst v-mul-u64-inst vop3px2-increments-va-vdst-twice wmma-128b-insts wmma-256b-insts
 wmma-coexecution-hazards xnack-on-off-modes
5-10: fp-exceptions fp16-denormals fp32-denormals fp64-denormals fp64-fp16-denormals
5-13: localmemorysize0
5-19: localmemorysize32768 localmemorysize65536
5-22: DumpCode promote-alloca
5-23: 16-bit-insts aperture-regs auto-waitcnt-before-barrier ci-insts dpp dumpcode fast-fmaf flat-address-space
 flat-for-global flat-global-insts flat-inst-offsets flat-scratch-insts fp64 gcn3-encoding gfx9-insts half-rate-64-ops
 inv-2pi-inline-imm ldsbankcount16 ldsbankcount32 load-store-opt max-private-element-size-16 max-private-element-size-4
 max-private-element-size-8 movrel s-memrealtime scalar-stores sdwa sdwa-mav sdwa-omod sdwa-out-mods-vopc sdwa-scalar
 sdwa-sdst sgpr-init-bug si-scheduler trap-handler unaligned-buffer-access unaligned-scratch-access
 unsafe-ds-offset-folding vgpr-index-mode vop3p wavefrontsize16 wavefrontsize32 wavefrontsize64 xnack
5-5: gcn1-encoding isaver8.0.4 isaver9.0.1 isaver9.0.3
5-6: EVERGREEN HasVertexCache NORTHERN_ISLANDS R600 R600ALUInst R700 amdgpu-debugger-reserve-regs caymanISA cfalubug
 fetch16 fetch8 isaver8.0.0
5-7: vgpr-spilling
5-8: GFX9 SEA_ISLANDS SOUTHERN_ISLANDS VOLCANIC_ISLANDS amdgpu-debugger-emit-prologue amdgpu-debugger-insert-nops
 dx10-clamp gcn isaver6.0.0 isaver6.0.1 isaver7.0.0 isaver7.0.1 isaver7.0.2 isaver7.0.3 isaver8.0.1 isaver8.0.2
 isaver8.0.3 isaver8.1.0 isaver9.0.0 isaver9.0.2
6-11: code-object-v3
6-23: add-no-carry-insts fmaf int-clamp-insts mad-mix-insts
6-8: huge-private-buffer isaver7.0.4
7-23: dl-insts enable-ds128 fma-mix-insts mimg-r128 scalar-atomics unpacked-d16-vmem
7-7: d16-preserves-unused-bits
7-8: isaver9.0.4 isaver9.0.6
8-11: sram-ecc
8-23: enable-prt-strict-null r128-a16 trig-reduced-range
8-8: dot-insts isaver9.0.9 vi-insts
9-11: no-sram-ecc-support no-xnack-support
9-13: register-banking
9-14: atomic-fadd-insts
9-23: cumode dot1-insts dot2-insts dot3-insts dot4-insts dot5-insts dot6-insts dpp8 flat-segment-offset-bug gfx10
 gfx10-insts gfx7-gfx8-gfx9-insts gfx8-insts gfx9 inst-fwd-prefetch-bug lds-branch-vmem-war-hazard lds-misaligned-bug
 mai-insts no-data-dep-hazard no-sdst-cmpx nsa-encoding nsa-to-vmem-bug offset-3f-bug pk-fmac-f16-inst
 scalar-flat-scratch-insts sea-islands smem-to-vector-write-hazard southern-islands vcmpx-exec-war-hazard
 vcmpx-permlane-hazard vmem-to-scalar-write-hazard volcanic-islands vop3-literal vscnt
""",
    "arm": """
10-23: mve1beat mve2beat mve4beat slowfpvfmx
11-23: a77 armv8.6-a bf16 cde cdecp0 cdecp1 cdecp2 cdecp3 cdecp4 cdecp5 cdecp6 cdecp7 cortex-a78 cortex-x1 i8mm v8.6a
12-23: a78c armv8.7-a harden-sls-blr harden-sls-retbr m7 neoverse-v1 v8.7a
13-23: harden-sls-nocomdat
14-23: armv8.8-a armv9-a armv9.1-a armv9.2-a armv9.3-a cortex-a710 cortex-x1c fix-cmse-cve-2021-35465
 no-bti-at-return-twice pacbti v8.8a v9.1a v9.2a v9.3a v9a
15-18: aapcs-frame-chain-leaf
15-23: aapcs-frame-chain atomics-32 fix-cortex-a57-aes-1742098 use-mipipeliner
16-23: armv8.9-a armv9.4-a big-endian-instructions clrbhb v8.9a v9.4a
17-23: read-tp-tpidrprw read-tp-tpidruro read-tp-tpidrurw
18-23: armv9.5-a v9.5a
19-23: cortex-a78ae r52plus
20-23: armv9.6-a avoid-muls branch-align-64 cortex-a510 m55 m85 v9.6a
22-23: armv9.7-a v9.7a
5-15: armv2 armv2a armv3 armv3m
5-21: nacl-trap
5-23: 32bit 8msecext a12 a15 a17 a32 a35 a5 a53 a57 a7 a72 a73 a8 a9 aclass acquire-release armv4 armv4t armv5t armv5te
 armv5tej armv6 armv6-m armv6j armv6k armv6kz armv6s-m armv6t2 armv7-a armv7-m armv7-r armv7e-m armv7k armv7s armv7ve
 armv8-a armv8-m.base armv8-m.main armv8-r armv8.1-a armv8.2-a avoid-movs-shop avoid-partial-cpsr cheap-predicable-cpsr
 crc crypto db dont-widen-vmovs dsp execute-only expand-fp-mlx fp-armv8 fp16 fpao fullfp16 fuse-aes hwdiv hwdiv-arm
 iwmmxt iwmmxt2 krait kryo long-calls m3 mclass mp muxed-units neon neon-fpmovs neonfp no-branch-predictor no-movt
 no-neg-immediates noarm nonpipelined-vfp perfmon prefer-ishst prefer-vmovsr prof-unpr r4 r5 r52 r7 ras rclass
 reserve-r9 ret-addr-stack slow-fp-brcc slow-load-D-subreg slow-odd-reg slow-vdup32 slow-vgetlni32 slowfpvmlx soft-float
 strict-align swift thumb-mode thumb2 trustzone v4t v5t v5te v6 v6k v6m v6t2 v7 v7clrex v8 v8.1a v8.2a v8m v8m.main vfp2
 vfp3 vfp4 virtualization vldn-align vmlx-forwarding vmlx-hazards xscale zcz
5-7: exynosm1
5-8: d16 fp-only-sp
6-16: read-tp-hard
6-23: a55 a75 armv8.3-a dfb disable-postra-scheduler dotprod use-misched v8.3a
7-23: aes armv8.4-a fuse-literals sha2 splat-vfp-neon v8.4a
7-9: use-aa
8-23: armv8.5-a exynos fp16fml loop-align sb v8.5a wide-stride-vfp
9-23: a76 armv8.1-m.main d32 fp-armv8d16 fp-armv8d16sp fp-armv8sp fp64 fpregs fpregs16 fpregs64 lob mve mve.fp
 v8.1m.main vfp2sp vfp3d16 vfp3d16sp vfp3sp vfp4d16 vfp4d16sp vfp4sp
9-9: vfp2d16 vfp2d16sp
""",
    "hexagon": """
11-21: unsafe-fp
11-23: audio compound duplex hvx hvx-length128b hvx-length64b hvxv60 hvxv62 hvxv65 hvxv66 hvxv67 long-calls mem_noshuf
 memops noreturn-stack-elim nvj nvs packets prev65 reserved-r19 small-data tinycore v5 v55 v60 v62 v65 v66 v67 zreg
13-23: hvxv68 v68
14-23: cabac hvx-ieee-fp hvx-qfloat hvxv69 v69
16-23: hvxv71 hvxv73 v71 v73
20-23: hvxv75 hvxv79 v75 v79
22-23: hvxv81 v81
23-23: reserved-r10 reserved-r11 reserved-r12 reserved-r13 reserved-r14 reserved-r15 reserved-r16 reserved-r17
 reserved-r18 reserved-r20 reserved-r21 reserved-r22 reserved-r23 reserved-r24 reserved-r25 reserved-r26 reserved-r27
 reserved-r28 reserved-r6 reserved-r7 reserved-r8 reserved-r9 scs-reg-r16 scs-reg-r17 scs-reg-r18 scs-reg-r19
 scs-reg-r20 scs-reg-r21 scs-reg-r22 scs-reg-r23 scs-reg-r24 scs-reg-r25 scs-reg-r26 scs-reg-r27
""",
    "loongarch": """
16-23: 32bit 64bit d f la-global-with-abs la-global-with-pcrel la-local-with-abs lasx lbt lsx lvz
17-23: ual
18-18: auto-vec
18-23: frecipe relax
19-23: prefer-w-inst
20-23: div32 lam-bh lamcas ld-seq-sa scq
21-23: 32s
""",
    "mips": """
10-23: cnmipsp xgot
11-23: mips3d
19-23: strict-align
21-23: i6400 i6500
22-23: use-compact-branches
23-23: fix-r5900 r5900
5-23: cnmips dsp dspr2 dspr3 eva fp64 fpxx gp64 long-calls micromips mips1 mips16 mips2 mips3 mips32 mips32r2 mips32r3
 mips32r5 mips32r6 mips3_32 mips3_32r2 mips4 mips4_32 mips4_32r2 mips5 mips5_32r2 mips64 mips64r2 mips64r3 mips64r5
 mips64r6 msa mt nan2008 noabicalls nomadd4 nooddspreg p5600 ptr64 single-float soft-float sym32 use-tcc-in-div vfpu
5-8: octeon
6-23: use-indirect-jump-hazard
7-23: crc ginv virt
9-23: abs2008
""",
    "powerpc": """
10-23: allow-unaligned-fp-access
11-23: fuse-addi-load fuse-addis-load fusion isa-v31-instructions pcrelative-memops power10-vector
 predictable-select-expensive prefix-instrs
12-23: aix efpu2 fuse-store mma modern-aix-as paired-vector-memops
13-23: isa-v207-instructions privileged quadword-atomics rop-protect
14-23: fuse-add-logical fuse-arith-add fuse-back2back fuse-cmp fuse-logical fuse-logical-add fuse-sha3 fuse-wideimm
 fuse-zeromove isa-v206-instructions
15-23: isa-future-instructions
16-23: fast-MFLR
18-23: aix-small-local-exec-tls
19-23: aix-shared-lib-tls-model-opt aix-small-local-dynamic-tls
22-23: 64bit-support
23-23: future-vector use-ptrgl-helper
5-11: qpx
5-23: 64bit 64bitregs altivec booke bpermd cmpb crbits crypto direct-move e500 extdiv fcpsgn float128 fpcvt fprnd fre
 fres frsqrte frsqrtes fsqrt hard-float htm icbt invariant-function-descriptors isa-v30-instructions isel ldbrx lfiwax
 longcall mfocrf msync partword-atomics popcntd power8-altivec power8-vector power9-altivec power9-vector ppc4xx ppc6xx
 recipprec slow-popcntd spe stfiwx vsx
5-8: fusion
7-23: fpu secure-plt
9-23: ppc-postra-sched ppc-prera-sched two-const-nr vectors-use-two-units
""",
    "riscv": """
10-10: rvc-hints
10-23: reserve-x1 reserve-x10 reserve-x11 reserve-x12 reserve-x13 reserve-x14 reserve-x15 reserve-x16 reserve-x17
 reserve-x18 reserve-x19 reserve-x2 reserve-x20 reserve-x21 reserve-x22 reserve-x23 reserve-x24 reserve-x25 reserve-x26
 reserve-x27 reserve-x28 reserve-x29 reserve-x3 reserve-x30 reserve-x31 reserve-x4 reserve-x5 reserve-x6 reserve-x7
 reserve-x8 reserve-x9
11-13: experimental-b experimental-v experimental-zbb experimental-zbc experimental-zbproposedc experimental-zbs
11-15: experimental-zbe experimental-zbf experimental-zbm experimental-zbp experimental-zbr experimental-zbt
11-20: no-rvc-hints
11-23: save-restore
12-13: experimental-zba experimental-zfh experimental-zvamo experimental-zvlsseg
14-23: sifive7 v zba zbb zbc zbkb zbkc zbkx zbs zdinx zfh zfhmin zfinx zhinx zhinxmin zk zkn zknd zkne zknh zkr zks
 zksed zksh zkt zve32f zve32x zve64d zve64f zve64x zvl1024b zvl128b zvl16384b zvl2048b zvl256b zvl32768b zvl32b zvl4096b
 zvl512b zvl64b zvl8192b
15-16: experimental-zvfh
15-22: lui-addi-fusion
15-23: no-default-unroll unaligned-scalar-mem zicbom zicbop zicboz zihintpause zmmul
16-16: experimental-zawrs experimental-zca experimental-zcd experimental-zcf
16-17: experimental-zihintntl
16-18: experimental-ztso no-optimized-zero-stride-load
16-21: short-forward-branch-opt
16-23: 32bit forced-atomics h svinval svnapot svpbmt tagged-globals xtheadvdot xventanacondops zvl65536b
17-17: experimental-smaia experimental-ssaia experimental-zfa experimental-zicond experimental-zvbb experimental-zvbc
 experimental-zvkg experimental-zvkn experimental-zvknc experimental-zvkned experimental-zvkng experimental-zvknha
 experimental-zvknhb experimental-zvks experimental-zvksc experimental-zvksed experimental-zvksg experimental-zvksh
 experimental-zvkt unaligned-vector-mem xsfcie
17-18: experimental-zfbfmin experimental-zvfbfmin experimental-zvfbfwma seq-cst-trailing-fence
17-19: experimental-zacas
17-23: dlen-factor-2 xcvbitmanip xcvmac xsfvcp xtheadba xtheadbb xtheadbs xtheadcmo xtheadcondmov xtheadfmemidx
 xtheadmac xtheadmemidx xtheadmempair xtheadsync zawrs zca zcb zcd zce zcf zcmp zcmt zicntr zicsr zifencei zihpm zvfh
18-18: experimental-zcmop experimental-zimop fast-unaligned-access
18-22: auipc-addi-fusion ld-add-fusion shifted-zextw-fusion zexth-fusion zextw-fusion
18-23: conditional-cmv-fusion experimental experimental-zicfilp experimental-zicfiss i smaia smepmp ssaia
 use-postra-scheduler ventana-veyron xcvalu xcvbi xcvelw xcvmem xcvsimd xsfvfnrclipxfqf xsfvfwmaccqqq xsfvqmaccdod
 xsfvqmaccqoq za128rs za64rs zfa zic64b ziccamoa ziccif zicclsm ziccrse zicond zihintntl zvbb zvbc zvfhmin zvkb zvkg
 zvkn zvknc zvkned zvkng zvknha zvknhb zvks zvksc zvksed zvksg zvksh zvkt
19-19: experimental-rva23s64 experimental-rva23u64 experimental-rvb23s64 experimental-rvb23u64 experimental-smmpm
 experimental-smnpm experimental-ssnpm experimental-sspm experimental-ssqosid experimental-supm forced-sw-shadow-stack
19-21: experimental-zalasr
19-23: b experimental-rvm23u32 no-sink-splat-operands no-trailing-seq-cst-fence optimized-zero-stride-load
 predictable-select-expensive prefer-w-inst rva20s64 rva20u64 rva22s64 rva22u64 rvi20u32 rvi20u64 shcounterenw shgatpa
 shtvala shvsatpa shvstvala shvstvecd smcdeleg smcsrind smstateen ssccfg ssccptr sscofpmf sscounterenw sscsrind
 ssstateen ssstrict sstc sstvala sstvecd ssu64xl svade svadu svbare unaligned-vector-mem xsfcease xsifivecdiscarddlone
 xsifivecflushdlone xwchc zaamo zabha zalrsc zama16b zcmop zfbfmin zimop ztso zvfbfmin zvfbfwma
20-20: experimental-sdext experimental-sdtrig xmipscmove
20-21: experimental-smctr experimental-ssctr experimental-xqcia experimental-xqciac experimental-xqcicli
 experimental-xqcicm experimental-xqcics experimental-xqcicsr experimental-xqciint experimental-xqcilo
 experimental-xqcilsm experimental-xqcisls
20-23: disable-latency-sched-heuristic experimental-svukte experimental-zvbc32e experimental-zvkgs mips-p8700
 optimized-nf2-segment-load-store optimized-nf3-segment-load-store optimized-nf4-segment-load-store
 optimized-nf5-segment-load-store optimized-nf6-segment-load-store optimized-nf7-segment-load-store
 optimized-nf8-segment-load-store rva23s64 rva23u64 rvb23s64 rvb23u64 sha smdbltrp smmpm smnpm smrnmi ssdbltrp ssnpm
 sspm ssqosid supm svvptc vxrm-pipeline-flush xmipslsp zacas
21-21: experimental-xqccmp experimental-xqcibi experimental-xqcibm experimental-xqciio experimental-xqcilb
 experimental-xqcili experimental-xqcilia experimental-xqcisim experimental-xqcisync
21-22: experimental-xrivosvisni experimental-xrivosvizip experimental-zvqdotq
21-23: andes45 exact-asm experimental-p experimental-xsfmclic experimental-xsfsclic log-vrgather
 prefer-vsetvli-over-read-vlenb q sdext sdtrig shlcofideleg smcntrpmf vl-dependent-latency xandesbfhcvt xandesperf
 xandesvbfhcvt xandesvdot xandesvpackfph xandesvsintload xmipscbop xmipscmov xsfmm128t xsfmm16t xsfmm32a16f xsfmm32a32f
 xsfmm32a8f xsfmm32a8i xsfmm32t xsfmm64a64f xsfmm64t xsfmmbase zclsd ziccamoc zilsd
22-22: add-load-fusion addi-load-fusion auipc-load-fusion bfext-fusion lui-load-fusion shxadd-load-fusion
 zilsd-4byte-align
22-23: disable-misched-load-clustering disable-misched-store-clustering disable-postmisched-load-clustering
 disable-postmisched-store-clustering enable-vsetvli-sched-heuristic experimental-smpmpmt experimental-zibi
 experimental-zvfbfa experimental-zvfofp8min permissive-zalrsc short-forward-branch-ialu short-forward-branch-iload
 short-forward-branch-iminmax short-forward-branch-imul single-element-vec-fp64 smctr ssctr xandesvsinth xmipsexectl
 xqccmp xqci xqcia xqciac xqcibi xqcibm xqcicli xqcicm xqcics xqcicsr xqciint xqciio xqcilb xqcili xqcilia xqcilo
 xqcilsm xqcisim xqcisls xqcisync xsfvfbfexp16e xsfvfexp16e xsfvfexp32e xsfvfexpa xsfvfexpa64e xsmtvdot zalasr
23-23: enable-select-opt experimental-xqccmt experimental-y experimental-zvabd experimental-zvdot4a8i
 experimental-zvfbdota32f experimental-zvfqwbdota8f experimental-zvfqwdota8f experimental-zvfwbdota16bf
 experimental-zvfwdota16bf experimental-zvqwbdota16i experimental-zvqwbdota8i experimental-zvqwdota16i
 experimental-zvqwdota8i experimental-zvvfmm experimental-zvvmm experimental-zvvmtls experimental-zvvmttls
 experimental-zvzip fusion-add-load fusion-add-mem fusion-addi-load fusion-auipc-addi fusion-auipc-load fusion-bfext
 fusion-ld-add fusion-logic-imm-reg fusion-logic-reg-imm fusion-logic-reg-reg fusion-lui-addi fusion-lui-load
 fusion-mul-add fusion-qc-e-li-load-store fusion-shift-bit-extract fusion-shifted-zextw fusion-shxadd-load fusion-zexth
 fusion-zextw prefer-ascending-load-store short-forward-branch-imm svrsw60t59b xaifet xcheriot xsfmm32a xsmtvdotii
 ziccid zilsd-word-align
9-23: 64bit a c d e f m relax
""",
    "sparc": """
18-23: reserve-g1 reserve-g2 reserve-g3 reserve-g4 reserve-g5 reserve-g6 reserve-g7 reserve-i0 reserve-i1 reserve-i2
 reserve-i3 reserve-i4 reserve-i5 reserve-l0 reserve-l1 reserve-l2 reserve-l3 reserve-l4 reserve-l5 reserve-l6
 reserve-l7 reserve-o0 reserve-o1 reserve-o2 reserve-o3 reserve-o4 reserve-o5 slow-rdpc
20-23: fix-tn0009 fix-tn0010 fix-tn0011 fix-tn0012 fix-tn0013 v8plus
21-23: crypto osa2011 ua2005 ua2007
22-23: 64bit no-predictor
5-23: deprecated-v8 detectroundchange fixallfdivsqrt hard-quad-float hasleoncasa hasumacsmac insertnopload leon popc
 soft-float soft-mul-div v9 vis vis2 vis3
5-5: fixfsmuld replacefmuls
5-6: replacesdiv
5-8: at697e at697f f934 generic gr712rc gr740 hypersparc leon2 leon3 leon4 ma2100 ma2150 ma2450 myriad2 myriad2.1
 myriad2.2 niagara niagara2 niagara3 niagara4 sparclet sparclite sparclite86x supersparc tsc701 ultrasparc ultrasparc3
 ut699 v7 v8
6-23: no-fmuls no-fsmuld
6-8: ma2080 ma2085 ma2155 ma2455 ma2480 ma2485 ma2x5x ma2x8x myriad2.3
8-23: leoncyclecounter leonpwrpsr
""",
    "systemz": """
11-23: soft-float
13-23: bear-enhancement nnp-assist processor-activity-instrumentation reset-dat-protection
 vector-packed-decimal-enhancement-2
18-23: backchain
19-23: test-pending-external-interruption unaligned-symbols
20-23: concurrent-functions message-security-assist-extension12 miscellaneous-extensions-4 vector-enhancements-3
 vector-packed-decimal-enhancement-3
5-23: dfp-packed-conversion dfp-zoned-conversion distinct-ops enhanced-dat-2 execution-hint fast-serialization
 fp-extension guarded-storage high-word insert-reference-bits-multiple interlocked-access1 load-and-trap
 load-and-zero-rightmost-byte load-store-on-cond load-store-on-cond-2 message-security-assist-extension3
 message-security-assist-extension4 message-security-assist-extension5 message-security-assist-extension7
 message-security-assist-extension8 miscellaneous-extensions miscellaneous-extensions-2 population-count
 processor-assist reset-reference-bits-multiple transactional-execution vector vector-enhancements-1
 vector-packed-decimal
5-8: arch10 arch11 arch12 arch8 arch9 generic z10 z13 z14 z196 zEC12
9-23: deflate-conversion enhanced-sort message-security-assist-extension9 miscellaneous-extensions-3
 vector-enhancements-2 vector-packed-decimal-enhancement
""",
    "wasm": """
11-23: reference-types
14-23: relaxed-simd
15-23: extended-const
18-23: multimemory
19-19: half-precision
20-23: bulk-memory-opt call-indirect-overlong fp16 wide-arithmetic
22-23: gc
23-23: relaxed-atomics
6-23: atomics nontrapping-fptoint simd128
7-23: exception-handling sign-ext
8-12: unimplemented-simd128
9-23: bulk-memory multivalue mutable-globals tail-call
""",
    "x86": """
10-14: use-aa
10-23: prefer-128-bit prefer-mask-registers use-glm-div-sqrt-costs vzeroupper
11-23: amx-bf16 amx-int8 amx-tile fast-7bytenop lvi-cfi lvi-load-hardening serialize seses tsxldtrk
12-23: avxvnni fsrm hreset kl uintr widekl
13-23: fast-movbe fast-variable-crosslane-shuffle fast-variable-perlane-shuffle
14-23: avx512fp16 crc32 tagged-globals use-slm-arith-costs
15-23: false-deps-getmant false-deps-mulc false-deps-mullq false-deps-perm false-deps-range harden-sls-ijmp
 harden-sls-ret rdpru sbb-dep-breaking
16-23: allow-light-256-bit amx-fp16 avxifma avxneconvert avxvnniint8 cmpccxadd prefetchi raoint
17-23: amx-complex avxvnniint16 faster-shift-than-shuffle no-bypass-delay no-bypass-delay-blend no-bypass-delay-mov
 no-bypass-delay-shuffle prefer-movmsk-over-vtest prefer-no-gather prefer-no-scatter sha512 sm3 sm4
 tuning-fast-imm-vector-shift
18-21: avx10.1-256
18-23: avx10.1-512 ccmp cf egpr evex512 ndd ppx push2pop2 usermsr
19-23: branch-hint fast-dpwssd fast-imm16 inline-asm-use-gpr32 nf zu
20-21: amx-transpose avx10.2-256
20-22: amx-tf32
20-23: amx-avx512 amx-fp8 amx-movrs avx10.2-512 movrs
22-23: avx10.1 avx10.2 prefer-legacy-setcc slow-pmullq x32
23-23: avx512bmm false-deps-bls false-deps-compress false-deps-expand false-deps-lzcnt false-deps-tzcnt jmpabs
 prefer-ndd-mem reserve-edi reserve-r10 reserve-r11 reserve-r12 reserve-r13 reserve-r14 reserve-r15 reserve-r16
 reserve-r17 reserve-r18 reserve-r19 reserve-r20 reserve-r21 reserve-r22 reserve-r23 reserve-r24 reserve-r25 reserve-r26
 reserve-r27 reserve-r28 reserve-r29 reserve-r30 reserve-r31 reserve-r8 reserve-r9 slow-indirect-call
5-11: mpx
5-18: 3dnow 3dnowa avx512er avx512pf prefetchwt1
5-23: 16bit-mode 32bit-mode 64bit 64bit-mode adx aes avx avx2 avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi
 avx512vl avx512vpopcntdq bmi bmi2 clflushopt clwb clzero cmov cx16 ermsb f16c fast-lzcnt fast-scalar-fsqrt
 fast-shld-rotate fast-vector-fsqrt fma fma4 fsgsbase fxsr idivl-to-divb idivq-to-divl lea-sp lea-uses-ag lwp lzcnt mmx
 movbe mwaitx pad-short-functions pclmul pku popcnt prfchw rdrnd rdseed rtm sahf sgx sha slow-3ops-lea slow-incdec
 slow-lea slow-pmulld slow-shld slow-unaligned-mem-16 slow-unaligned-mem-32 soft-float sse sse-unaligned-mem sse2 sse3
 sse4.1 sse4.2 sse4a ssse3 tbm x87 xop xsave xsavec xsaveopt xsaves
5-5: call-reg-indirect slow-bt-mem
5-8: atom glm slm
5-9: fast-partial-ymm-or-zmm-write
6-12: fast-variable-shuffle
6-23: avx512bitalg avx512vbmi2 avx512vnni fast-gather gfni macrofusion retpoline retpoline-external-thunk shstk
 slow-two-mem-ops vaes vpclmulqdq
6-6: ibt icelake
6-7: broadwell cannonlake haswell knl skx skylake
7-22: false-deps-lzcnt-tzcnt
7-23: cldemote false-deps-popcnt fast-11bytenop fast-15bytenop invpcid movdir64b movdiri nopl pconfig prefer-256-bit
 ptwrite rdpid waitpkg wbnoinvd
7-7: icelake-client icelake-server
7-8: glp tremont
8-11: merge-to-threeway-branch
8-23: fast-bextr fast-hops retpoline-indirect-branches retpoline-indirect-calls slow-pmaddwd
9-23: avx512bf16 avx512vp2intersect branchfusion cx8 enqcmd fast-scalar-shift-masks fast-vector-shift-masks
""",
}

FEATURES_OF_PROCESSORS = {
    "aarch64": """
a64fx: aes complxnum crc fp-armv8 fullfp16 lse neon outline-atomics perfmon ras rdm sha2 sve v8.1a v8.2a v8a
ampere1: aes bf16 bti ccidx complxnum crc dit dotprod flagm fp-armv8 fp16fml fullfp16 i8mm jsconv lse neon
 outline-atomics pauth perfmon predres rand ras rcpc rdm sb sha2 sha3 ssbs v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8a
ampere1a: aes bf16 bti ccidx complxnum crc dit dotprod flagm fp-armv8 fp16fml fullfp16 i8mm jsconv lse mte neon
 outline-atomics pauth perfmon predres rand ras rcpc rdm sb sha2 sha3 sm4 ssbs v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8a
ampere1b: aes bf16 bti ccidx complxnum crc cssc dit dotprod flagm fp-armv8 fp16fml fullfp16 i8mm jsconv lse mte neon
 outline-atomics pauth perfmon predres rand ras rcpc rdm sb sha2 sha3 sm4 spe-eef ssbs v8.1a v8.2a v8.3a v8.4a v8.5a
 v8.6a v8.7a v8a wfxt
ampere1c: aes bf16 bti ccidx complxnum crc cssc dit dotprod faminmax flagm fp-armv8 fp16fml fp8 fp8fma fullfp16 i8mm
 jsconv lse lut mec mte neon outline-atomics pauth perfmon predres rand ras rcpc rdm rme sb sha2 sha3 sm4 spe-eef ssbs
 sve sve-aes sve-b16b16 sve-sha3 sve-sm4 sve2 v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a v9.1a v9.2a v9a wfxt
apple-a10: aes crc fp-armv8 lor neon outline-atomics pan perfmon rdm sha2 v8a vh
apple-a11: aes crc fp-armv8 fullfp16 lse neon outline-atomics perfmon ras rdm sha2 v8.1a v8.2a v8a
apple-a12 apple-s4 apple-s5: aes ccidx complxnum crc fp-armv8 fullfp16 jsconv lse neon outline-atomics pauth perfmon ras
 rcpc rdm sha2 v8.1a v8.2a v8.3a v8a
apple-a13 apple-s6 apple-s7 apple-s8: aes ccidx complxnum crc dit dotprod flagm fp-armv8 fp16fml fullfp16 jsconv lse
 neon outline-atomics pauth perfmon ras rcpc rdm sha2 sha3 v8.1a v8.2a v8.3a v8.4a v8a
apple-a14 apple-m1: aes altnzcv ccdp ccidx ccpp complxnum crc dit dotprod flagm fp-armv8 fp16fml fptoint fullfp16 jsconv
 lse neon outline-atomics pauth perfmon predres ras rcpc rdm sb sha2 sha3 specrestrict ssbs v8.1a v8.2a v8.3a v8.4a v8a
apple-a15 apple-a16 apple-a17 apple-m2 apple-m3 apple-s10 apple-s9: aes bf16 bti ccidx complxnum crc dit dotprod flagm
 fp-armv8 fp16fml fpac fullfp16 i8mm jsconv lse neon outline-atomics pauth perfmon predres ras rcpc rdm sb sha2 sha3
 ssbs v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8a
apple-a18 apple-m4: aes bf16 bti ccidx complxnum crc dit dotprod flagm fp-armv8 fp16fml fpac fullfp16 i8mm jsconv lse
 neon outline-atomics pauth perfmon predres ras rcpc rdm sb sha2 sha3 sme sme-f64f64 sme-i16i64 sme2 spe-eef ssbs v8.1a
 v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a wfxt
apple-a19 apple-latest apple-m5: aes bf16 bti ccidx complxnum crc cssc dit dotprod flagm fp-armv8 fp16fml fpac fullfp16
 hbc i8mm jsconv lse mte neon outline-atomics pauth perfmon predres ras rcpc rdm sb sha2 sha3 sme sme-b16b16 sme-f16f16
 sme-f64f64 sme-i16i64 sme2 sme2p1 spe-eef specres2 ssbs sve-b16b16 v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a wfxt
apple-a7 apple-a8 apple-a9: aes fp-armv8 neon outline-atomics perfmon sha2 v8a
armagicpu neoverse-v3 neoverse-v3ae: bf16 brbe bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac
 fullfp16 i8mm jsconv ls64 lse mec mte neon outline-atomics pauth perfmon predres rand ras rcpc rdm rme sb spe spe-eef
 ssbs sve sve-bitperm sve2 trbe v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a v9.1a v9.2a v9a wfxt
c1-nano: altnzcv am bf16 bti ccidx chk clrbhb complxnum crc dit dotprod ete fgt flagm fp-armv8 fp16fml fpac fptoint
 fullfp16 hbc i8mm jsconv lse mec mops mpam mte neon outline-atomics pauth perfmon predres ras rcpc rcpc-immo rcpc3 rdm
 rme sb sel2 sme sme2 spe-eef specres2 ssbs sve sve-bitperm sve2 tracev8.4 trbe v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a
 v8.7a v8.8a v8a v9.1a v9.2a v9.3a v9a vh wfxt
c1-premium c1-pro c1-ultra: altnzcv am bf16 bti ccidx chk clrbhb complxnum crc dit dotprod ete fgt flagm fp-armv8
 fp16fml fpac fptoint fullfp16 hbc i8mm jsconv lse mec mops mpam mte neon outline-atomics pauth perfmon predres ras rcpc
 rcpc-immo rcpc3 rdm rme sb sel2 sme sme2 spe spe-eef specres2 ssbs sve sve-bitperm sve2 tracev8.4 trbe v8.1a v8.2a
 v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a v8a v9.1a v9.2a v9.3a v9a vh wfxt
carmel: aes crc fp-armv8 fullfp16 lse neon outline-atomics ras rdm sha2 v8.1a v8.2a v8a
cobalt-100 cortex-a710 neoverse-n2: bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16
 i8mm jsconv lse mte neon outline-atomics pauth perfmon predres ras rcpc rdm sb ssbs sve sve-bitperm sve2 trbe v8.1a
 v8.2a v8.3a v8.4a v8.5a v8a v9a
cortex-a320: bf16 bti ccidx ccpp complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fullfp16 i8mm jsconv lor lse mec
 mte neon outline-atomics pan pan-rwv pauth perfmon predres ras rcpc rdm rme sb spe-eef ssbs sve sve-bitperm sve2 trbe
 uaops v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a v9.1a v9.2a v9a vh wfxt
cortex-a34: aes crc fp-armv8 neon outline-atomics perfmon sha2 v8a
cortex-a510 cortex-x2: am bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16 i8mm jsconv
 lse mte neon outline-atomics pauth perfmon predres ras rcpc rdm sb ssbs sve sve-bitperm sve2 trbe v8.1a v8.2a v8.3a
 v8.4a v8.5a v8a v9a
cortex-a520 cortex-a520ae: am bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16 i8mm
 jsconv lse mec mte neon outline-atomics pauth perfmon predres ras rcpc rdm rme sb spe-eef ssbs sve sve-bitperm sve2
 trbe v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a v9.1a v9.2a v9a wfxt
cortex-a55 cortex-a75: aes crc dotprod fp-armv8 fullfp16 lse neon outline-atomics perfmon ras rcpc rdm sha2 v8.1a v8.2a
 v8a
cortex-a65 cortex-a65ae cortex-a76 cortex-a76ae cortex-a77 neoverse-e1: aes crc dotprod fp-armv8 fullfp16 lse neon
 outline-atomics perfmon ras rcpc rdm sha2 ssbs v8.1a v8.2a v8a
cortex-a715 cortex-x3: bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16 i8mm jsconv lse
 mte neon outline-atomics pauth perfmon predres ras rcpc rdm sb spe ssbs sve sve-bitperm sve2 trbe v8.1a v8.2a v8.3a
 v8.4a v8.5a v8a v9a
cortex-a720 cortex-a720ae cortex-a725 cortex-x4 cortex-x925: bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8
 fp16fml fpac fullfp16 i8mm jsconv lse mec mte neon outline-atomics pauth perfmon predres ras rcpc rdm rme sb spe
 spe-eef ssbs sve sve-bitperm sve2 trbe v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a v9.1a v9.2a v9a wfxt
cortex-a78 cortex-a78ae cortex-x1 neoverse-n1: aes crc dotprod fp-armv8 fullfp16 lse neon outline-atomics perfmon ras
 rcpc rdm sha2 spe ssbs v8.1a v8.2a v8a
cortex-a78c: aes crc dotprod flagm fp-armv8 fullfp16 lse neon outline-atomics pauth perfmon ras rcpc rdm sha2 spe ssbs
 v8.1a v8.2a v8a
cortex-r82 cortex-r82ae: ccdp ccidx ccpp complxnum crc dit dotprod flagm fp-armv8 fp16fml fpac fullfp16 jsconv lse neon
 outline-atomics pauth perfmon predres ras rcpc rdm sb ssbs v8r
cortex-x1c: aes crc dotprod flagm fp-armv8 fullfp16 lse lse2 neon outline-atomics pauth perfmon ras rcpc rcpc-immo rdm
 sha2 spe ssbs v8.1a v8.2a v8a
exynos-m4 exynos-m5: aes crc dotprod fp-armv8 fullfp16 lse neon outline-atomics perfmon ras rdm sha2 v8.1a v8.2a v8a
fujitsu-monaka: aes bf16 bti ccidx clrbhb complxnum crc dit dotprod ete faminmax flagm fp-armv8 fp16fml fp8 fp8dot2
 fp8dot4 fp8fma fpac fullfp16 hbc i8mm jsconv ls64 lse lut mec mops neon outline-atomics pauth perfmon predres rand ras
 rcpc rdm rme sb sha2 sha3 sm4 spe-eef specres2 ssbs sve sve-aes sve-bitperm sve-sha3 sve-sm4 sve2 trbe v8.1a v8.2a
 v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a v8a v9.1a v9.2a v9.3a v9a wfxt
gb10: aes bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16 i8mm jsconv lse mec mte neon
 outline-atomics pauth perfmon predres ras rcpc rdm rme sb sha2 sha3 sm4 spe spe-eef ssbs sve sve-aes sve-bitperm
 sve-sha3 sve-sm4 sve2 trbe v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a v9.1a v9.2a v9a wfxt
grace: aes bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16 i8mm jsconv lse mte neon
 outline-atomics pauth perfmon predres ras rcpc rdm sb sha2 sha3 sm4 spe ssbs sve sve-aes sve-bitperm sve-sha3 sve-sm4
 sve2 trbe v8.1a v8.2a v8.3a v8.4a v8.5a v8a v9a
hip12: aes bf16 brbe bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16 hbc i8mm jsconv ls64
 lse neon nmi outline-atomics pauth perfmon predres rand ras rcpc rcpc-immo rcpc3 rdm rme sb sha2 sha3 sm4 spe spe-eef
 ssbs sve sve-aes sve-bitperm sve-sha3 sve-sm4 sve2 trbe v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a wfxt
neoverse-512tvb: aes bf16 ccdp ccidx ccpp complxnum crc dit dotprod flagm fp-armv8 fp16fml fpac fullfp16 i8mm jsconv lse
 neon outline-atomics pauth perfmon rand ras rcpc rdm sha2 sha3 sm4 spe ssbs sve v8.1a v8.2a v8.3a v8.4a v8a
neoverse-n3: bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16 i8mm jsconv lse mec mte
 neon outline-atomics pauth perfmon predres rand ras rcpc rdm rme sb spe spe-eef ssbs sve sve-bitperm sve2 trbe v8.1a
 v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8a v9.1a v9.2a v9a wfxt
neoverse-v1: aes bf16 ccdp ccidx ccpp complxnum crc dit dotprod flagm fp-armv8 fp16fml fullfp16 i8mm jsconv lse neon
 outline-atomics pauth perfmon rand ras rcpc rdm sha2 sha3 sm4 spe ssbs sve v8.1a v8.2a v8.3a v8.4a v8a
neoverse-v2: bf16 bti ccidx complxnum crc dit dotprod ete flagm fp-armv8 fp16fml fpac fullfp16 i8mm jsconv lse mte neon
 outline-atomics pauth perfmon predres rand ras rcpc rdm sb spe ssbs sve sve-bitperm sve2 trbe v8.1a v8.2a v8.3a v8.4a
 v8.5a v8a v9a
olympus rigel: aes bf16 brbe bti ccidx chk complxnum crc dit dotprod ete faminmax flagm fp-armv8 fp16fml fp8 fp8dot2
 fp8dot4 fp8fma fpac fullfp16 i8mm jsconv ls64 lse lut mec mte neon outline-atomics pauth perfmon predres rand ras rcpc
 rdm rme sb sha2 sha3 sm4 spe spe-eef ssbs sve sve-aes sve-bitperm sve-sha3 sve-sm4 sve2 trbe v8.1a v8.2a v8.3a v8.4a
 v8.5a v8.6a v8.7a v8a v9.1a v9.2a v9a wfxt
oryon-1: aes bf16 bti ccidx complxnum crc dit dotprod flagm fp-armv8 i8mm jsconv lse neon outline-atomics pauth perfmon
 predres rand ras rcpc rdm sb sha2 sha3 sm4 spe ssbs v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8a
saphira: aes ccidx complxnum crc dit dotprod flagm fp-armv8 jsconv lse neon outline-atomics pauth perfmon ras rcpc rdm
 sha2 spe v8.1a v8.2a v8.3a v8.4a v8a
thunderx3t110: aes ccidx complxnum crc fp-armv8 jsconv lse neon outline-atomics pauth perfmon ras rcpc rdm sha2 v8.1a
 v8.2a v8.3a v8a
tsv110: aes complxnum crc dotprod fp-armv8 fp16fml fullfp16 jsconv lse neon outline-atomics perfmon ras rdm sha2 spe
 v8.1a v8.2a v8a
""",
    "riscv": """
andes-a25 andes-a45 andes-n45: 32bit a c d f i m relax xandesperf zaamo zalrsc zca zcd zcf zicsr zifencei zmmul
andes-ax25 andes-ax45 andes-nx45: 64bit a c d f i m relax xandesperf zaamo zalrsc zca zcd zicsr zifencei zmmul
andes-ax45mpv: 64bit a c d f i m relax v xandesperf zaamo zalrsc zca zcd zicsr zifencei zmmul zve32f zve32x zve64d
 zve64f zve64x zvl128b zvl32b zvl64b
generic-rv32: 32bit i relax
generic-rv64: 64bit i relax
mips-p8700: 64bit a c d f i m relax xmipscbop xmipscmov xmipsexectl xmipslsp zaamo zalrsc zba zbb zca zcd zicsr zifencei
 zmmul
rocket-rv32: 32bit i relax zicsr zifencei
rocket-rv64: 64bit i relax zicsr zifencei
rp2350-hazard3: 32bit a b c i m relax zaamo zalrsc zba zbb zbkb zbs zca zcb zcmp zicsr zifencei zmmul
sifive-e20 syntacore-scr1-max syntacore-scr3-rv32: 32bit c i m relax zca zicsr zifencei zmmul
sifive-e21 sifive-e31: 32bit a c i m relax zaamo zalrsc zca zicsr zifencei zmmul
sifive-e24 sifive-e34 sifive-e76: 32bit a c f i m relax zaamo zalrsc zca zcf zicsr zifencei zmmul
sifive-p450: 64bit a b c d f i m relax unaligned-scalar-mem unaligned-vector-mem za64rs zaamo zalrsc zba zbb zbs zca zcd
 zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif zicclsm ziccrse zicsr zifencei zihintntl zihintpause zihpm zkt zmmul
sifive-p470: 64bit a b c d f i m relax unaligned-scalar-mem unaligned-vector-mem v xsifivecdiscarddlone
 xsifivecflushdlone za64rs zaamo zalrsc zba zbb zbs zca zcd zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif zicclsm
 ziccrse zicsr zifencei zihintntl zihintpause zihpm zkt zmmul zvbb zvbc zve32f zve32x zve64d zve64f zve64x zvkb zvkg
 zvkn zvknc zvkned zvkng zvknha zvknhb zvks zvksc zvksed zvksg zvksh zvkt zvl128b zvl32b zvl64b
sifive-p550: 64bit a c d f i m relax zaamo zalrsc zba zbb zca zcd zicsr zifencei zmmul
sifive-p670: 64bit a b c d f i m relax unaligned-scalar-mem unaligned-vector-mem v za64rs zaamo zalrsc zba zbb zbs zca
 zcd zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif zicclsm ziccrse zicsr zifencei zihintntl zihintpause zihpm zkt
 zmmul zvbb zvbc zve32f zve32x zve64d zve64f zve64x zvkb zvkg zvkn zvknc zvkned zvkng zvknha zvknhb zvks zvksc zvksed
 zvksg zvksh zvkt zvl128b zvl32b zvl64b
sifive-p870-d: 64bit a b c d f i m relax supm unaligned-scalar-mem unaligned-vector-mem v za64rs zaamo zalrsc zama16b
 zawrs zba zbb zbs zca zcb zcd zcmop zfa zfbfmin zfh zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif zicclsm ziccrse
 zicntr zicond zicsr zifencei zihintntl zihintpause zihpm zimop zkr zkt zmmul zvbb zvbc zve32f zve32x zve64d zve64f
 zve64x zvfbfmin zvfbfwma zvfh zvfhmin zvkb zvkg zvkn zvknc zvkned zvkng zvknha zvknhb zvks zvksc zvksed zvksg zvksh
 zvkt zvl128b zvl32b zvl64b
sifive-s21 sifive-s51 syntacore-scr3-rv64: 64bit a c i m relax zaamo zalrsc zca zicsr zifencei zmmul
sifive-s54 sifive-u54 sifive-u74 syntacore-scr4-rv64 syntacore-scr5-rv64: 64bit a c d f i m relax zaamo zalrsc zca zcd
 zicsr zifencei zmmul
sifive-s76: 64bit a c d f i m relax zaamo zalrsc zca zcd zicsr zifencei zihintpause zmmul
sifive-x280: 64bit a c d f i m relax v zaamo zalrsc zba zbb zca zcd zfh zfhmin zicsr zifencei zmmul zve32f zve32x zve64d
 zve64f zve64x zvfh zvfhmin zvl128b zvl256b zvl32b zvl512b zvl64b
spacemit-a100: 64bit a b c d f i m relax smepmp smnpm smstateen ssccptr sscofpmf sscounterenw ssnpm sspm sstc sstvala
 sstvecd ssu64xl supm svade svbare svinval svnapot svpbmt unaligned-scalar-mem v xsmtvdotii za64rs zaamo zalrsc zawrs
 zba zbb zbc zbkc zbs zca zcb zcd zcmop zfa zfbfmin zfh zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif zicclsm
 ziccrse zicntr zicond zicsr zifencei zihintntl zihintpause zihpm zimop zkt zmmul zvbb zvbc zve32f zve32x zve64d zve64f
 zve64x zvfbfmin zvfbfwma zvfh zvfhmin zvkb zvkg zvkn zvknc zvkned zvkng zvknha zvknhb zvks zvksc zvksed zvksg zvksh
 zvkt zvl1024b zvl128b zvl256b zvl32b zvl512b zvl64b
spacemit-x100: 64bit a b c d f h i m relax sha shcounterenw shgatpa shtvala shvsatpa shvstvala shvstvecd smepmp smnpm
 smstateen ssccptr sscofpmf sscounterenw ssnpm sspm ssstateen sstc sstvala sstvecd ssu64xl supm svade svbare svinval
 svnapot svpbmt unaligned-scalar-mem v xsmtvdot za64rs zaamo zalrsc zawrs zba zbb zbc zbkc zbs zca zcb zcd zcmop zfa
 zfbfmin zfh zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif zicclsm ziccrse zicntr zicond zicsr zifencei zihintntl
 zihintpause zihpm zimop zkt zmmul zvbb zvbc zve32f zve32x zve64d zve64f zve64x zvfbfmin zvfbfwma zvfh zvfhmin zvkb zvkg
 zvkn zvknc zvkned zvkng zvknha zvknhb zvks zvksc zvksed zvksg zvksh zvkt zvl128b zvl256b zvl32b zvl64b
spacemit-x60: 64bit a b c d f i m relax ssccptr sscofpmf sscounterenw sstc sstvala sstvecd svade svbare svinval svnapot
 svpbmt unaligned-scalar-mem v xsmtvdot za64rs zaamo zalrsc zba zbb zbc zbkc zbs zca zcd zfh zfhmin zic64b zicbom zicbop
 zicboz ziccamoa ziccif zicclsm ziccrse zicntr zicond zicsr zifencei zihintpause zihpm zkt zmmul zve32f zve32x zve64d
 zve64f zve64x zvfh zvfhmin zvkt zvl128b zvl256b zvl32b zvl64b
syntacore-scr1-base: 32bit c i relax zca zicsr zifencei
syntacore-scr4-rv32: 32bit c d f i m relax zca zcd zcf zicsr zifencei zmmul
syntacore-scr5-rv32: 32bit a c d f i m relax zaamo zalrsc zca zcd zcf zicsr zifencei zmmul
syntacore-scr7: 64bit a b c d f i m relax v zaamo zalrsc zba zbb zbc zbkb zbkc zbkx zbs zca zcd zicsr zifencei zkn zknd
 zkne zknh zmmul zve32f zve32x zve64d zve64f zve64x zvl128b zvl32b zvl64b
tt-ascalon-x: 64bit a b c d f h i m relax sha shcounterenw shgatpa shtvala shvsatpa shvstvala shvstvecd smaia smmpm
 smnpm smrnmi smstateen ssaia ssccptr sscofpmf sscounterenw ssnpm ssstateen ssstrict sstc sstvala sstvecd ssu64xl supm
 svade svbare svinval svnapot svpbmt unaligned-scalar-mem unaligned-vector-mem v za64rs zaamo zalrsc zawrs zba zbb zbs
 zca zcb zcd zcmop zfa zfbfmin zfh zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif zicclsm ziccrse zicntr zicond
 zicsr zifencei zihintntl zihintpause zihpm zimop zkr zkt zmmul zvbb zvbc zve32f zve32x zve64d zve64f zve64x zvfbfmin
 zvfbfwma zvfh zvfhmin zvkb zvkg zvkn zvknc zvkned zvkng zvknha zvknhb zvkt zvl128b zvl256b zvl32b zvl64b
veyron-v1: 64bit a b c d f i m relax xventanacondops zaamo zalrsc zba zbb zbc zbkc zbs zca zcd zicbom zicbop zicboz
 zicntr zicsr zifencei zihintpause zihpm zmmul
xiangshan-kunminghu: 64bit a b c d f h i m relax sha shcounterenw shgatpa shtvala shvsatpa shvstvala shvstvecd smaia
 smcsrind smdbltrp smmpm smnpm smrnmi smstateen ssaia ssccptr sscofpmf sscounterenw sscsrind ssdbltrp ssnpm sspm
 ssstateen ssstrict sstc sstvala sstvecd ssu64xl supm svade svbare svinval svnapot svpbmt v za64rs zaamo zacas zalrsc
 zawrs zba zbb zbc zbkb zbkc zbkx zbs zca zcb zcd zcmop zfa zfh zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif
 zicclsm ziccrse zicntr zicond zicsr zifencei zihintntl zihintpause zihpm zimop zkn zknd zkne zknh zks zksed zksh zkt
 zmmul zvbb zve32f zve32x zve64d zve64f zve64x zvfh zvfhmin zvkb zvkt zvl128b zvl32b zvl64b
xiangshan-nanhu: 64bit a b c d f i m relax svinval zaamo zalrsc zba zbb zbc zbkb zbkc zbkx zbs zca zcd zicbom zicboz
 zicsr zifencei zkn zknd zkne zknh zks zksed zksh zmmul
xt-c910v2: 64bit a b c d f i m relax ssccptr sscofpmf sscounterenw sstc sstvala sstvecd ssu64xl svade svbare svinval
 svnapot svpbmt unaligned-scalar-mem xtheadba xtheadbb xtheadbs xtheadcmo xtheadcondmov xtheadfmemidx xtheadmac
 xtheadmemidx xtheadmempair xtheadsync za64rs zaamo zalrsc zawrs zba zbb zbc zbkc zbs zca zcb zcd zcmop zfa zfbfmin zfh
 zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif zicclsm ziccrse zicntr zicond zicsr zifencei zihintntl zihintpause
 zihpm zimop zkt zmmul
xt-c920v2: 64bit a b c d f i m relax ssccptr sscofpmf sscounterenw sstc sstvala sstvecd ssu64xl svade svbare svinval
 svnapot svpbmt unaligned-scalar-mem v xtheadba xtheadbb xtheadbs xtheadcmo xtheadcondmov xtheadfmemidx xtheadmac
 xtheadmemidx xtheadmempair xtheadsync xtheadvdot za64rs zaamo zalrsc zawrs zba zbb zbc zbkc zbs zca zcb zcd zcmop zfa
 zfbfmin zfh zfhmin zic64b zicbom zicbop zicboz ziccamoa ziccif ziccrse zicntr zicond zicsr zifencei zihintntl
 zihintpause zihpm zimop zkt zmmul zve32f zve32x zve64d zve64f zve64x zvfbfmin zvfbfwma zvfh zvfhmin zvl128b zvl32b
 zvl64b
""",
    "x86": """
alderlake gracemont meteorlake raptorlake: adx aes avx avx2 avxvnni bmi bmi2 clflushopt clwb cmov crc32 cx16 cx8 f16c
 fma fsgsbase fxsr gfni hreset invpcid kl lzcnt mmx movbe movdir64b movdiri pclmul pconfig pku popcnt prfchw ptwrite
 rdpid rdrnd rdseed sahf serialize sgx sha shstk sse sse2 sse3 sse4.1 sse4.2 ssse3 vaes vpclmulqdq waitpkg widekl x87
 xsave xsavec xsaveopt xsaves
arrowlake: adx aes avx avx2 avxifma avxneconvert avxvnni avxvnniint8 bmi bmi2 clflushopt clwb cmov cmpccxadd crc32 cx16
 cx8 enqcmd f16c fma fsgsbase fxsr gfni hreset invpcid kl lzcnt mmx movbe movdir64b movdiri pclmul pconfig pku popcnt
 prfchw ptwrite rdpid rdrnd rdseed sahf serialize sgx sha shstk sse sse2 sse3 sse4.1 sse4.2 ssse3 uintr vaes vpclmulqdq
 waitpkg widekl x87 xsave xsavec xsaveopt xsaves
arrowlake-s lunarlake: adx aes avx avx2 avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 bmi bmi2 clflushopt clwb
 cmov cmpccxadd crc32 cx16 cx8 enqcmd f16c fma fsgsbase fxsr gfni hreset invpcid kl lzcnt mmx movbe movdir64b movdiri
 pclmul pconfig pku popcnt prfchw ptwrite rdpid rdrnd rdseed sahf serialize sgx sha sha512 shstk sm3 sm4 sse sse2 sse3
 sse4.1 sse4.2 ssse3 uintr vaes vpclmulqdq waitpkg widekl x87 xsave xsavec xsaveopt xsaves
c86-4g-m4 c86-4g-m6: adx aes avx avx2 bmi bmi2 clflushopt clzero crc32 cx16 cx8 f16c fma fsgsbase fxsr lzcnt mmx movbe
 mwaitx pclmul popcnt prfchw rdrnd rdseed sahf sha sse sse2 sse3 sse4.1 sse4.2 sse4a ssse3 x87 xsave xsavec xsaveopt
 xsaves
c86-4g-m7: adx aes avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vbmi2
 avx512vl avx512vnni avx512vpopcntdq bmi bmi2 clflushopt clwb clzero cmov crc32 cx16 cx8 f16c fma fsgsbase fxsr gfni
 lzcnt mmx movbe mwaitx pclmul popcnt prfchw rdrnd rdseed sahf sha sse sse2 sse3 sse4.1 sse4.2 sse4a ssse3 vaes
 vpclmulqdq wbnoinvd x87 xsave xsavec xsaveopt xsaves
c86-4g-m8: adx aes avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vbmi2
 avx512vl avx512vnni avx512vpopcntdq bmi bmi2 clflushopt clwb clzero cmov crc32 cx16 cx8 f16c fma fsgsbase fxsr gfni
 lzcnt mmx movbe mwaitx pclmul popcnt prfchw rdrnd rdseed sahf sha shstk sse sse2 sse3 sse4.1 sse4.2 sse4a ssse3 vaes
 vpclmulqdq wbnoinvd x87 xsave xsavec xsaveopt xsaves
cascadelake: adx aes avx avx2 avx512bw avx512cd avx512dq avx512f avx512vl avx512vnni bmi bmi2 clflushopt clwb cmov crc32
 cx16 cx8 f16c fma fsgsbase fxsr invpcid lzcnt mmx movbe pclmul pku popcnt prfchw rdrnd rdseed sahf sse sse2 sse3 sse4.1
 sse4.2 ssse3 x87 xsave xsavec xsaveopt xsaves
clearwaterforest: adx aes avx avx2 avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 bmi bmi2 cldemote clflushopt
 clwb cmov cmpccxadd crc32 cx16 cx8 enqcmd f16c fma fsgsbase fxsr gfni hreset invpcid lzcnt mmx movbe movdir64b movdiri
 pclmul pconfig pku popcnt prefetchi prfchw ptwrite rdpid rdrnd rdseed sahf serialize sgx sha sha512 shstk sm3 sm4 sse
 sse2 sse3 sse4.1 sse4.2 ssse3 uintr usermsr vaes vpclmulqdq waitpkg x87 xsave xsavec xsaveopt xsaves
cooperlake: adx aes avx avx2 avx512bf16 avx512bw avx512cd avx512dq avx512f avx512vl avx512vnni bmi bmi2 clflushopt clwb
 cmov crc32 cx16 cx8 f16c fma fsgsbase fxsr invpcid lzcnt mmx movbe pclmul pku popcnt prfchw rdrnd rdseed sahf sse sse2
 sse3 sse4.1 sse4.2 ssse3 x87 xsave xsavec xsaveopt xsaves
diamondrapids: adx aes amx-avx512 amx-bf16 amx-complex amx-fp16 amx-fp8 amx-int8 amx-movrs amx-tile avx avx10.1 avx10.2
 avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl
 avx512vnni avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 bmi bmi2 ccmp cldemote clflushopt clwb
 cmov cmpccxadd crc32 cx16 cx8 egpr enqcmd f16c fma fsgsbase fxsr gfni invpcid jmpabs lzcnt mmx movbe movdir64b movdiri
 movrs ndd nf pclmul pconfig pku popcnt ppx prefetchi prfchw ptwrite push2pop2 rdpid rdrnd rdseed sahf serialize sgx sha
 sha512 shstk sm3 sm4 sse sse2 sse3 sse4.1 sse4.2 ssse3 tsxldtrk uintr vaes vpclmulqdq waitpkg wbnoinvd x87 xsave xsavec
 xsaveopt xsaves zu
emeraldrapids sapphirerapids: adx aes amx-bf16 amx-int8 amx-tile avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd
 avx512dq avx512f avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vpopcntdq avxvnni bmi bmi2
 cldemote clflushopt clwb cmov crc32 cx16 cx8 enqcmd f16c fma fsgsbase fxsr gfni invpcid lzcnt mmx movbe movdir64b
 movdiri pclmul pconfig pku popcnt prfchw ptwrite rdpid rdrnd rdseed sahf serialize sgx sha shstk sse sse2 sse3 sse4.1
 sse4.2 ssse3 tsxldtrk uintr vaes vpclmulqdq waitpkg wbnoinvd x87 xsave xsavec xsaveopt xsaves
goldmont-plus: aes clflushopt cmov crc32 cx16 cx8 fsgsbase fxsr mmx movbe pclmul popcnt prfchw ptwrite rdpid rdrnd
 rdseed sahf sgx sha sse sse2 sse3 sse4.1 sse4.2 ssse3 x87 xsave xsavec xsaveopt xsaves
grandridge sierraforest: adx aes avx avx2 avxifma avxneconvert avxvnni avxvnniint8 bmi bmi2 cldemote clflushopt clwb
 cmov cmpccxadd crc32 cx16 cx8 enqcmd f16c fma fsgsbase fxsr gfni hreset invpcid kl lzcnt mmx movbe movdir64b movdiri
 pclmul pconfig pku popcnt prfchw ptwrite rdpid rdrnd rdseed sahf serialize sgx sha shstk sse sse2 sse3 sse4.1 sse4.2
 ssse3 uintr vaes vpclmulqdq waitpkg widekl x87 xsave xsavec xsaveopt xsaves
graniterapids: adx aes amx-bf16 amx-fp16 amx-int8 amx-tile avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq
 avx512f avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vpopcntdq avxvnni bmi bmi2 cldemote
 clflushopt clwb cmov crc32 cx16 cx8 enqcmd f16c fma fsgsbase fxsr gfni invpcid lzcnt mmx movbe movdir64b movdiri pclmul
 pconfig pku popcnt prefetchi prfchw ptwrite rdpid rdrnd rdseed sahf serialize sgx sha shstk sse sse2 sse3 sse4.1 sse4.2
 ssse3 tsxldtrk uintr vaes vpclmulqdq waitpkg wbnoinvd x87 xsave xsavec xsaveopt xsaves
graniterapids-d: adx aes amx-bf16 amx-complex amx-fp16 amx-int8 amx-tile avx avx2 avx512bf16 avx512bitalg avx512bw
 avx512cd avx512dq avx512f avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vpopcntdq avxvnni bmi
 bmi2 cldemote clflushopt clwb cmov crc32 cx16 cx8 enqcmd f16c fma fsgsbase fxsr gfni invpcid lzcnt mmx movbe movdir64b
 movdiri pclmul pconfig pku popcnt prefetchi prfchw ptwrite rdpid rdrnd rdseed sahf serialize sgx sha shstk sse sse2
 sse3 sse4.1 sse4.2 ssse3 tsxldtrk uintr vaes vpclmulqdq waitpkg wbnoinvd x87 xsave xsavec xsaveopt xsaves
icelake-client: adx aes avx avx2 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vbmi2
 avx512vl avx512vnni avx512vpopcntdq bmi bmi2 clflushopt cmov crc32 cx16 cx8 f16c fma fsgsbase fxsr gfni invpcid lzcnt
 mmx movbe pclmul pku popcnt prfchw rdpid rdrnd rdseed sahf sgx sha sse sse2 sse3 sse4.1 sse4.2 ssse3 vaes vpclmulqdq
 x87 xsave xsavec xsaveopt xsaves
icelake-server: adx aes avx avx2 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vbmi2
 avx512vl avx512vnni avx512vpopcntdq bmi bmi2 clflushopt clwb cmov crc32 cx16 cx8 f16c fma fsgsbase fxsr gfni invpcid
 lzcnt mmx movbe pclmul pconfig pku popcnt prfchw rdpid rdrnd rdseed sahf sgx sha sse sse2 sse3 sse4.1 sse4.2 ssse3 vaes
 vpclmulqdq wbnoinvd x87 xsave xsavec xsaveopt xsaves
knm: adx aes avx avx2 avx512cd avx512f avx512vpopcntdq bmi bmi2 cmov crc32 cx16 cx8 f16c fma fsgsbase fxsr invpcid lzcnt
 mmx movbe pclmul popcnt prfchw rdrnd rdseed sahf sse sse2 sse3 sse4.1 sse4.2 ssse3 x87 xsave xsaveopt
novalake: adx aes avx avx10.1 avx10.2 avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512fp16
 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint16
 avxvnniint8 bmi bmi2 ccmp clflushopt clwb cmov cmpccxadd crc32 cx16 cx8 egpr enqcmd f16c fma fsgsbase fxsr gfni hreset
 invpcid jmpabs lzcnt mmx movbe movdir64b movdiri movrs ndd nf pclmul pconfig pku popcnt ppx prefetchi prfchw ptwrite
 push2pop2 rdpid rdrnd rdseed sahf serialize sgx sha sha512 shstk sm3 sm4 sse sse2 sse3 sse4.1 sse4.2 ssse3 uintr vaes
 vpclmulqdq waitpkg x87 xsave xsavec xsaveopt xsaves zu
pantherlake wildcatlake: adx aes avx avx2 avxifma avxneconvert avxvnni avxvnniint16 avxvnniint8 bmi bmi2 clflushopt clwb
 cmov cmpccxadd crc32 cx16 cx8 enqcmd f16c fma fsgsbase fxsr gfni hreset invpcid lzcnt mmx movbe movdir64b movdiri
 pclmul pconfig pku popcnt prfchw ptwrite rdpid rdrnd rdseed sahf serialize sgx sha sha512 shstk sm3 sm4 sse sse2 sse3
 sse4.1 sse4.2 ssse3 uintr vaes vpclmulqdq waitpkg x87 xsave xsavec xsaveopt xsaves
rocketlake: adx aes avx avx2 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vbmi2 avx512vl
 avx512vnni avx512vpopcntdq bmi bmi2 clflushopt cmov crc32 cx16 cx8 f16c fma fsgsbase fxsr gfni invpcid lzcnt mmx movbe
 pclmul pku popcnt prfchw rdpid rdrnd rdseed sahf sha sse sse2 sse3 sse4.1 sse4.2 ssse3 vaes vpclmulqdq x87 xsave xsavec
 xsaveopt xsaves
tigerlake: adx aes avx avx2 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vbmi2 avx512vl
 avx512vnni avx512vp2intersect avx512vpopcntdq bmi bmi2 clflushopt clwb cmov crc32 cx16 cx8 f16c fma fsgsbase fxsr gfni
 invpcid kl lzcnt mmx movbe movdir64b movdiri pclmul pku popcnt prfchw rdpid rdrnd rdseed sahf sgx sha shstk sse sse2
 sse3 sse4.1 sse4.2 ssse3 vaes vpclmulqdq widekl x87 xsave xsavec xsaveopt xsaves
tremont: aes clflushopt clwb cmov crc32 cx16 cx8 fsgsbase fxsr gfni mmx movbe pclmul popcnt prfchw ptwrite rdpid rdrnd
 rdseed sahf sgx sha sse sse2 sse3 sse4.1 sse4.2 ssse3 x87 xsave xsavec xsaveopt xsaves
x86-64-v2: cmov crc32 cx16 cx8 fxsr mmx popcnt sahf sse sse2 sse3 sse4.1 sse4.2 ssse3 x87
x86-64-v3: avx avx2 bmi bmi2 cmov crc32 cx16 cx8 f16c fma fxsr lzcnt mmx movbe popcnt sahf sse sse2 sse3 sse4.1 sse4.2
 ssse3 x87 xsave
x86-64-v4: avx avx2 avx512bw avx512cd avx512dq avx512f avx512vl bmi bmi2 cmov crc32 cx16 cx8 f16c fma fxsr lzcnt mmx
 movbe popcnt sahf sse sse2 sse3 sse4.1 sse4.2 ssse3 x87 xsave
znver2: adx aes avx avx2 bmi bmi2 clflushopt clwb clzero crc32 cx16 cx8 f16c fma fsgsbase fxsr lzcnt mmx movbe mwaitx
 pclmul popcnt prfchw rdpid rdpru rdrnd rdseed sahf sha sse sse2 sse3 sse4.1 sse4.2 sse4a ssse3 wbnoinvd x87 xsave
 xsavec xsaveopt xsaves
znver3: adx aes avx avx2 bmi bmi2 clflushopt clwb clzero crc32 cx16 cx8 f16c fma fsgsbase fxsr invpcid lzcnt mmx movbe
 mwaitx pclmul pku popcnt prfchw rdpid rdpru rdrnd rdseed sahf sha sse sse2 sse3 sse4.1 sse4.2 sse4a ssse3 vaes
 vpclmulqdq wbnoinvd x87 xsave xsavec xsaveopt xsaves
znver4: adx aes avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vbmi2
 avx512vl avx512vnni avx512vpopcntdq bmi bmi2 clflushopt clwb clzero crc32 cx16 cx8 f16c fma fsgsbase fxsr gfni invpcid
 lzcnt mmx movbe mwaitx pclmul pku popcnt prfchw rdpid rdpru rdrnd rdseed sahf sha shstk sse sse2 sse3 sse4.1 sse4.2
 sse4a ssse3 vaes vpclmulqdq wbnoinvd x87 xsave xsavec xsaveopt xsaves
znver5: adx aes avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vbmi2
 avx512vl avx512vnni avx512vp2intersect avx512vpopcntdq avxvnni bmi bmi2 clflushopt clwb clzero crc32 cx16 cx8 f16c fma
 fsgsbase fxsr gfni invpcid lzcnt mmx movbe movdir64b movdiri mwaitx pclmul pku popcnt prefetchi prfchw rdpid rdpru
 rdrnd rdseed sahf sha shstk sse sse2 sse3 sse4.1 sse4.2 sse4a ssse3 vaes vpclmulqdq wbnoinvd x87 xsave xsavec xsaveopt
 xsaves
znver6: adx aes avx avx2 avx512bf16 avx512bitalg avx512bmm avx512bw avx512cd avx512dq avx512f avx512fp16 avx512ifma
 avx512vbmi avx512vbmi2 avx512vl avx512vnni avx512vp2intersect avx512vpopcntdq avxifma avxneconvert avxvnni avxvnniint8
 bmi bmi2 clflushopt clwb clzero crc32 cx16 cx8 f16c fma fsgsbase fxsr gfni invpcid lzcnt mmx movbe movdir64b movdiri
 mwaitx pclmul pku popcnt prefetchi prfchw rdpid rdpru rdrnd rdseed sahf sha shstk sse sse2 sse3 sse4.1 sse4.2 sse4a
 ssse3 vaes vpclmulqdq wbnoinvd x87 xsave xsavec xsaveopt xsaves
""",
}
