FROM node:26-slim AS build
WORKDIR /source
COPY . .
# The image holds what npm would install, so that there is one way to package.
RUN npm pack --pack-destination /tmp \
  && npm install --global --prefix /opt/jobclock --ignore-scripts /tmp/jobclock-*.tgz

FROM node:26-slim
COPY --from=build /opt/jobclock /opt/jobclock
ENV PATH=/opt/jobclock/bin:$PATH
RUN install --directory --owner 65532 --group 65532 /data
# By number, so that Kubernetes can verify runAsNonRoot. jobclock writes only to /data and /tmp.
USER 65532:65532
VOLUME /data
EXPOSE 8080 9090
ENTRYPOINT ["jobclock"]
# The API stays closed until it is given --tls-cert and --tls-key, or --plain-http.
CMD ["serve", "--log=/data/log", "--listen=:8080", "--metrics-listen=:9090"]
