# What the page in web/ plays: "make web".
CLIPS := walk wave think
CLIP_MOTIONS := $(CLIPS:%=$(OUT)/web/%.json)

.PHONY: web
web: $(OUT)/hero.glb $(OUT)/hero.lottie.json $(OUT)/hero.sprites.json

$(OUT)/web:
	mkdir -p $@

$(OUT)/web/walk.json: | $(OUT)/web
	$(call sinew,walk-bake) stock:humanoid --in-place -o $@

$(OUT)/web/wave.json $(OUT)/web/think.json: $(OUT)/web/%.json: | $(OUT)/web
	$(call sinew,rig-act) stock:humanoid $* -o $@

$(CLIP_MOTIONS:.json=.trace.json): %.trace.json: %.json
	$(call sinew,pose-trace) stock:humanoid $< -o $@

$(OUT)/hero.glb: $(CLIP_MOTIONS)
	$(call sinew,rig-export) stock:humanoid $^ --verify -o $@

# A twentieth of a per cent is under half a pixel at any size up to 1,000.
$(OUT)/hero.lottie.json: $(CLIP_MOTIONS)
	$(call sinew,rig-export) stock:humanoid $^ --tolerance 0.05 --verify -o $@

$(OUT)/hero.sprites.json: $(CLIP_MOTIONS:.json=.trace.json)
	$(call sinew,render-skin) $^ --width 280 --height 480 -o $@
