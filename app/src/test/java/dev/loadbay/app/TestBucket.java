package dev.loadbay.app;

import dev.loadbay.core.S3Access;
import dev.loadbay.workspace.files.Bucket;
import java.util.Map;
import java.util.UUID;

/** A folder of its own in the bucket of the test servers. */
final class TestBucket {
    static final String SECRET = "s3cr3t-of-admin";

    private TestBucket() {}

    static Map<String, String> settings() {
        return Map.of(
                "LOADBAY_S3_ENDPOINT",
                "http://127.0.0.1:" + Server.port("s3"),
                "LOADBAY_S3_REGION",
                "us-east-1",
                "LOADBAY_S3_ACCESS_KEY_ID",
                "admin",
                "LOADBAY_S3_SECRET_ACCESS_KEY",
                SECRET);
    }

    static Bucket fresh() {
        return Bucket.at("s3://files/" + UUID.randomUUID(), S3Access.of(settings()));
    }
}
