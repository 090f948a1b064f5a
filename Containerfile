# The demo arena, for a machine that is not Linux. docs/install.md has the commands.
ARG BASE=docker.io/library/debian:trixie-slim

FROM $BASE AS build
WORKDIR /source
# First, so that a change to the source does not download these again.
COPY scripts/install-packages scripts/
RUN scripts/install-packages build browser node package
COPY . .
RUN scripts/build && cd build && cpack

FROM $BASE
COPY --from=build /source/build/botarena_*.deb /tmp/botarena.deb
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/botarena.deb \
    && apt-get clean && rm -rf /tmp/botarena.deb /var/lib/apt/lists/* \
    && useradd --uid 1000 --no-create-home botarena \
    && install --directory --owner botarena --group botarena /arena
USER botarena
ENV BOTARENA_HOME=/arena
VOLUME /arena
WORKDIR /arena
EXPOSE 8080
ENTRYPOINT ["botarena"]
# A container engine's defaults deny the namespaces that the other sandboxes need.
CMD ["serve", "--demo", "--sandbox", "landlock", "--listen", "0.0.0.0:8080"]
