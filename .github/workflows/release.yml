# Publishes the image, the chart and the npm package for a tag such as v1.2.3. Needs the secret NPM_TOKEN.
name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 26 }
      - name: The tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm run lint
      - run: npm test

  image-and-chart:
    needs: check
    runs-on: ubuntu-latest
    permissions: { contents: read, packages: write }
    steps:
      - uses: actions/checkout@v4
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: azure/setup-helm@v4
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Name the artifacts
        run: |
          echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}" >> "$GITHUB_ENV"
          echo "VERSION=${GITHUB_REF_NAME#v}" >> "$GITHUB_ENV"
      - name: The image runs, on a read-only file system
        run: |
          docker buildx build --load --tag jobclock:candidate .
          docker run --rm --interactive --read-only --tmpfs /tmp jobclock:candidate import - --log /data/log \
            < fixtures/incidents/waves/watch.jsonl
      - name: Publish the image
        run: docker buildx build --push --platform linux/amd64,linux/arm64 --tag "$IMAGE:$VERSION" .
      - name: Publish the chart
        run: |
          sed -i "s|^  repository: jobclock$|  repository: $IMAGE|" deploy/helm/jobclock/values.yaml
          helm package deploy/helm/jobclock --version "$VERSION" --app-version "$VERSION"
          helm push "jobclock-$VERSION.tgz" "oci://ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/charts"

  package:
    needs: image-and-chart
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 26, registry-url: "https://registry.npmjs.org" }
      - run: npm publish
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
