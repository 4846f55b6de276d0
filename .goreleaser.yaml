# The release archives and their checksums, which GoReleaser writes to dist/:
#
#   git tag v1.0.0
#   goreleaser release --clean
#
# The programs learn their version from the tag, through the Go toolchain.
version: 2
project_name: kishi

before:
  hooks:
    - .ci/notices NOTICES.txt

builds:
  - &program
    id: kishi
    main: ./cmd/kishi
    binary: kishi
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # The oldest processors of each kind. Faster routines are chosen at run time.
    goamd64: [v1]
    goarm64: [v8.0]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: kishi-usi
    main: ./cmd/kishi-usi
    binary: kishi-usi

archives:
  - name_template: "{{ .ProjectName }}-{{ .Version }}-{{ .Os }}-{{ .Arch }}"
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # With fixed owners, modes and times, the same commit and tools give the same bytes.
    builds_info:
      owner: root
      group: root
    files:
      - src: "{*.md,LICENSE,NOTICES.txt}"
        info: &text
          owner: root
          group: root
          mode: 0644
          mtime: "{{ .CommitDate }}"
      - src: docs
        info: *text
      - src: examples
        info: *text

checksum:
  name_template: SHA256SUMS

# Nothing is uploaded, and CHANGELOG.md is written by hand.
release:
  disable: true
changelog:
  disable: true
