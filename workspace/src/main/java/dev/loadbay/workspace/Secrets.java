package dev.loadbay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.DigestUtils;

/** Encrypts passwords with AES-GCM, under a key in a file that only its owner can read. The sealed form is stored. */
public record Secrets(Home home) {
    private static final String KEY_FILE = "secret.key";
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    /** The password opens only for the same {@code address}, so editing the store cannot send it to another server. */
    public String seal(String password, String address) throws IOException {
        home.secret(KEY_FILE, () -> random(KEY_BYTES));
        byte[] nonce = random(NONCE_BYTES);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, address).doFinal(password.getBytes(UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException failure) {
            throw Refusal.of(failure);
        }
    }

    /** Tells keys apart, and gives nothing of one away. */
    String fingerprint() throws IOException {
        return DigestUtils.sha256Hex(home.secret(KEY_FILE, () -> random(KEY_BYTES)));
    }

    public String open(String sealed, String address) {
        try {
            byte[] bytes = Base64.getDecoder().decode(sealed);
            return new String(
                    cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES), address)
                            .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES),
                    UTF_8);
        } catch (GeneralSecurityException | IOException | IllegalArgumentException failure) {
            throw new Refusal(
                    Code.CONNECTION,
                    "The saved password cannot be opened with " + keyFile()
                            + ". Restore that file, or save the connection or the inbox again.",
                    failure);
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String address) throws GeneralSecurityException, IOException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode, new SecretKeySpec(Files.readAllBytes(keyFile()), "AES"), new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(address.getBytes(UTF_8));
        return cipher;
    }

    private Path keyFile() {
        return home.folder().resolve(KEY_FILE);
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }
}
