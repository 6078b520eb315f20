package dev.loadbay.core;

import java.io.BufferedInputStream;
import java.io.IOException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.utils.AttributeMap;

/** Sends one job's requests to S3, and gives them up once the job is overdue. */
record WatchedHttpClient(SdkHttpClient http, Job job) implements SdkHttpClient {
    private static final int BUFFER_SIZE = 1 << 16;

    /** An S3 client closes only an HTTP client that it has built itself. */
    record Builder(SdkHttpClient.Builder<?> http, Job job) implements SdkHttpClient.Builder<WatchedHttpClient.Builder> {
        @Override
        public SdkHttpClient buildWithDefaults(AttributeMap defaults) {
            return new WatchedHttpClient(http.buildWithDefaults(defaults), job);
        }
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        ExecutableHttpRequest prepared = http.prepareRequest(request);
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                HttpExecuteResponse reply = Blocking.untilOverdue(job, prepared::call);
                return HttpExecuteResponse.builder()
                        .response(reply.httpResponse())
                        .responseBody(reply.responseBody()
                                .map(WatchedHttpClient.this::watched)
                                .orElse(null))
                        .build();
            }

            @Override
            public void abort() {
                prepared.abort();
            }
        };
    }

    private AbortableInputStream watched(AbortableInputStream body) {
        return AbortableInputStream.create(
                new BufferedInputStream(Blocking.readUntilOverdue(job, body), BUFFER_SIZE), body);
    }

    @Override
    public void close() {
        http.close();
    }
}
